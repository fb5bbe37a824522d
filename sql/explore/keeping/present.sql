{# What the file has in the schema pysuba. One row each, with "table" or "view". #}
select table_name, case when table_type = 'VIEW' then 'view' else 'table' end
from information_schema.tables
where table_catalog = 'data' and table_schema = 'pysuba'
