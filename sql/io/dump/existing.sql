{# What is in the database before a load. One row per table or view. #}
select table_name, if(table_type = 'VIEW', 'view', 'table') as kind
from information_schema.tables
where table_catalog = {{ home }} and table_schema = 'main'
