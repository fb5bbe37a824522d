{# How many rows a table has. One row. #}
select count(*) from {{ table }}
