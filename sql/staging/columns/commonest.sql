{# The commonest cells of a column, blanks apart. One row each, with the column's numbers of distinct cells and rows. #}
{% from "staging/blanks.sql" import words as blanks %}
with cells as (
    select trim(cast({{ column | identifier }} as varchar)) as cell, count(*) as row_count
    from {{ table }} as given
    group by 1
)

select cell, row_count, count(*) over (), cast(sum(row_count) over () as bigint)
from cells
where lower(cell) not in ({{ blanks }})
order by row_count desc, cell
limit {{ most }}
