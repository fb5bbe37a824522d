{# The dotted names that mean a table or a view, and so cannot mean a file. One row per spelling. #}
with relations as (
    select database_name, schema_name || '.' || table_name as name from duckdb_tables()
    union all
    select database_name, schema_name || '.' || view_name from duckdb_views()
)

select lower(name) from relations where database_name in ('data', 'system')
union all
select lower('data.' || name) from relations where database_name = 'data'
