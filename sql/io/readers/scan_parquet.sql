{# A Parquet file's rows. A folder named key=value above it adds no column. #}
read_parquet({{ path }}, hive_partitioning = false)
