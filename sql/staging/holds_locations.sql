{# A row if most of a column's first values start with the name of a location, and otherwise none. #}
with cells as (
    select cast({{ column | identifier }} as varchar) as cell from {{ table }} as given
    where {{ column | identifier }} is not null
    limit 1000
)

select count(*)
from (select {{ plain_name("regexp_extract(cell, '[^,;:|/]+', 0)") }} as name from cells) as firsts
having 2 * count(case when name in ({{ names }}) then 1 end) > count(*)
