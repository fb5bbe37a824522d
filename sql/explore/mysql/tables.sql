{# The tables and views that a MySQL query can name. One row per table, in the order of the search path. #}
select table_catalog, table_schema, table_name
from information_schema.tables
where (table_catalog = {{ home }} and table_schema = 'main')
    or (table_catalog in ({{ home }}, 'memory') and table_schema = 'pysuba')
order by table_schema, table_catalog <> 'memory', table_name
