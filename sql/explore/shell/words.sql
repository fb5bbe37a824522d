{# The words that the shell completes: tables, columns and a few more. One row each. #}
select distinct unnest([table_name, column_name, {{ more }}]) as word
from duckdb_columns()
where not internal and (schema_name = 'main' or table_name in ({{ more }}))
order by word
