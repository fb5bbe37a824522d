{# Whether a work table, named as `Database.create` names it, is still there. #}
select count(*) > 0
from duckdb_tables()
where database_name = 'memory' and schema_name || '."' || replace(table_name, '"', '""') || '"' = {{ table }}
