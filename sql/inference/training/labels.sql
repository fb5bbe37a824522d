{# A gold standard as weighted labels. One row per entity of the universe and class that it is in. Classes are numbered
   from 0. A fold, a resample and labels that are inferred would differ from these only in their weights. #}
with classes as (
    select bit, cast(row_number() over (order by bit) - 1 as integer) as class from pysuba.categories
)

select gold.entity, class, 1e0 as weight, {% if folds %}coalesce(folds.fold, {{ rest }}){% else %}{{ rest }}{% endif %} as fold
from {{ gold }} as gold
join classes on {{ overlaps("gold.categories", "classes.bit") }}
{% if folds %}
left join {{ folds }} as folds on folds.entity = gold.entity
{% endif %}
where gold.scored
