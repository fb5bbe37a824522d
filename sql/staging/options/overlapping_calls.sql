{# The categories that two different calls of one predictor share. One row each. #}
with calls as (
    select bit_or(categories) as categories from {{ evidence }} as evidence group by entity
)

select category
from (select distinct categories from calls) as called
join pysuba.categories on {{ overlaps("called.categories", "categories.bit") }}
group by category
having count(*) > 1
