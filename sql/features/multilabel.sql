{# A predictor that says yes or no to each category. One row per protein and category that it says yes to, and one for
   its score. Where a missing row says nothing, a protein that is called nowhere is still listed.
   roles: id, location, [score]
   family: bernoulli
   task: location
   says: calls #}
with calls as (
    select entity, bit_or(categories) as categories, max(case when categories <> 0 then score end) as score
    from {{ evidence }} as evidence
    group by entity
)

select entity, category as feature, 1 as value
from calls
join {{ categories }} as categories on {{ overlaps("calls.categories", "categories.bit") }}
union all
select entity, 'confidence', score from calls where abs(score) < 1e12
{% if absent == "ignore" %}
union all
select entity, 'listed', 1 from calls where categories = 0
{% endif %}
