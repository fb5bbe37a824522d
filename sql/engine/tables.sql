{# The tables and views of one schema, with their comments. One row each. #}
select table_name, table_comment
from information_schema.tables
where table_catalog = {{ database }} and table_schema = {{ schema }}
order by table_name
