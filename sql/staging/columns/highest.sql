{# How many rows a table has, and the highest number in one column. One row. #}
select count(*), max(try_cast({{ column | identifier }} as double)) from {{ table }} as given
