{# How many labelled entities of the universe are in each category, and in a last row with no category, in all. #}
select category, count(*)
from pysuba.labels
join pysuba.categories on {{ overlaps("labels.categories", "categories.bit") }}
where scored
group by category
union all
select null, count(*) from pysuba.labels where scored
