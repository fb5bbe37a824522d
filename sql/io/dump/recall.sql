{# The definition that an earlier load recorded for a table. One row, or none. #}
select table_definition
from {{ home | identifier }}.pysuba.mysql_columns
where lower(table_name) = lower({{ name }}) and table_definition is not null
