{# How many values of each category each source with its own labels is fitted on. #}
select source, category, count(*)
from pysuba.reference
join pysuba.categories on {{ overlaps("reference.categories", "categories.bit") }}
group by source, category
