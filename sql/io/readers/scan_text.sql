{# A text file's cells as they stand. Nothing is guessed, and short rows are padded with NULL. #}
read_csv(
    {{ path }},
    columns = { {% for name in layout.names %}{{ name }}: 'varchar', {% endfor %} },
    delim = {{ layout.separator }}, quote = {{ layout.quote }}, escape = {{ layout.quote }}, skip = {{ layout.skip }},
    auto_detect = false, header = false, null_padding = true, strict_mode = true,
    compression = 'none', hive_partitioning = false, parallel = {{ parallel }}
)
