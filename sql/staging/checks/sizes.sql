{# How many entities there are (no category), how many are labelled ('') and how many are in each category. #}
select cast(null as varchar) as category, count(*) from pysuba.entities
union all
select '', count(*) from pysuba.labels where scored
union all
select category, count(*)
from pysuba.labels
join pysuba.categories on {{ overlaps("labels.categories", "categories.bit") }}
where scored
group by category
