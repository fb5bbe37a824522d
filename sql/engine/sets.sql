{# The SET columns of loaded dumps, with their members in bit order. One row per column. #}
select table_name, column_name, members
from {{ home | identifier }}.pysuba.mysql_columns
where mysql_type = 'set'
order by all
