{# A predictor that says yes or no to each category. One row per protein and category that it says yes to, and one for
   its score. Where a missing row says nothing, a protein that is called nowhere is still listed.
   roles: id, location, [score]
   family: bernoulli
   task: location
   says: calls #}
with calls as (
    select entity, bit_or(categories) as categories from {{ evidence }} as evidence group by entity
)

select entity, coalesce(category, 'listed') as feature, 1 as value
from calls
{% if absent == "ignore" %}left {% endif %}join {{ categories }} as categories on {{ overlaps("calls.categories", "categories.bit") }}
{% if "score" not in lacking %}
union all
select entity, 'confidence', max(score)
from {{ evidence }} as evidence
where categories <> 0 and abs(score) < 1e12
group by entity
{% endif %}
