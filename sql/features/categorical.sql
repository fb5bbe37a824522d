{# A predictor that gives one answer: a set of categories, or none. One row per protein, and one for its score.
   Where a missing row is evidence, a row that calls nothing says the same, and so counts as missing.
   roles: id, location, [score]
   family: categorical
   task: location
   says: calls #}
with calls as (
    select entity, bit_or(categories) as categories
    from {{ evidence }} as evidence
    {% if absent == "count" %}
    where categories <> 0
    {% endif %}
    group by entity
)

select entity, case when categories = 0 then 'none' else {{ names_of("categories", category_names) }} end as feature, 1 as value
from calls
{% if "score" not in lacking %}
union all
select entity, 'confidence', max(score)
from {{ evidence }} as evidence
where categories <> 0 and abs(score) < 1e12
group by entity
{% endif %}
