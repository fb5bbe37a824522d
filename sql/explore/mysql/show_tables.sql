{# MySQL's SHOW TABLES. One row per table or view of the user's whose name is like the pattern. #}
select table_name as "Tables_in_main"
from information_schema.tables
where table_catalog = {{ home }} and table_schema = 'main' and table_name like {{ pattern }} escape '\'
order by table_name
