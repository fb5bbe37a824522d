{# The number that an AUTO_INCREMENT column has reached. One row. #}
select coalesce(max({{ column.name | identifier }}), 0) from {{ table }}
