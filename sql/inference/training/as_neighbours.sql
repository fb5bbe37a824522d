{# Inferred labels, as the kinds that count neighbours read them. One row per protein and category that it may be in. #}
select entity, mask, bit as categories, weight
from {{ labels }} as labels
join (select mask, bit, row_number() over (order by bit) - 1 as class from pysuba.categories) as classes
    on classes.class = labels.class
