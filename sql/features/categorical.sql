{# A predictor that gives one answer: a set of categories, or none. One row per protein, and one for its score.
   Where a missing row is evidence, a row that calls nothing says the same, and so counts as missing.
   roles: id, location, [score]
   family: categorical
   task: location
   says: calls #}
with calls as (
    select entity, bit_or(categories) as categories, max(case when categories <> 0 then score end) as score
    from {{ evidence }} as evidence
    {% if absent == "count" %}
    where categories <> 0
    {% endif %}
    group by entity
),

answers as (
    select categories, coalesce(nullif({{ names_of("categories", category_names) }}, ''), 'none') as answer
    from (select distinct categories from calls) as called
)

select entity, answer as feature, 1 as value
from calls
join answers on answers.categories = calls.categories
union all
select entity, 'confidence', score from calls where abs(score) < 1e12
