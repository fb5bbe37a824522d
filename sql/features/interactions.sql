{# Partners' gold locations. For each set of gold locations, each distinct paper that links the protein to a partner
   with that set counts once, or by its weight. A link with no paper counts once for each partner.
   An inferred label counts by its weight. One row per protein and category.
   roles: a, b, [paper], [weight]
   family: poisson
   task: location
   options: interactions
   features: categories
   says: links to partners in
   unit: links #}
{% macro left_out() %}
    when not weight between 0 and 1e6 then error(concat(
        {{ source_name }}, ' has the weight ', weight, '. Give weights from 0 to a million, or rename the weight column.'
    ))
    when a = b then 'self pair'
    when b_scored and a_categories <> 0 then null
    {% if not directed %}
    when a_scored and b_categories <> 0 then null
    when a_scored then 'partner has no gold location'
    {% endif %}
    when b_scored then 'partner has no gold location'
    when true then 'outside the universe'
{% endmacro %}
with links as (
    select b as entity, a as partner, paper, weight from {{ evidence }} as evidence
    {% if not directed %}
    union all
    select a, b, paper, weight from {{ evidence }} as evidence
    {% endif %}
),

counted as (
    select links.entity, gold.categories, max(coalesce(links.weight, 1) * gold.weight) as amount
    from links
    join {{ gold }} as gold on gold.entity = links.partner
    group by links.entity, gold.mask, gold.categories, paper, case when paper is null then partner end
)

select entity, category as feature, {{ exact_sum("amount") }} as value
from counted
join {{ categories }} as categories on {{ overlaps("counted.categories", "categories.bit") }}
group by entity, category
