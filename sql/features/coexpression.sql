{# Co-expressed genes' gold locations: b is scored from a's. For each set of gold locations, each distinct (rank, ave)
   counts once, if the rank is low enough and ave is high enough for any of the neighbour's categories.
   An inferred label counts by its weight. One row per protein and category.
   roles: a, b, rank, ave
   family: poisson
   task: location
   options: coexpression
   features: categories
   says: co-expressed with genes in
   unit: co-expressed genes #}
{% macro high_enough(neighbour) %}
    {% for min_ave in min_aves %}
    {% if not loop.first %}or {% endif %}({{ overlaps(neighbour, 2 ** loop.index0) }} and ave > {{ min_ave }})
    {% endfor %}
{% endmacro %}
{% macro left_out() %}
    when a_categories = 0 then 'neighbour has no gold location'
    when a = b then 'self pair'
    when "rank" is null or ave is null then 'no rank or ave'
    when "rank" < 0 or "rank" >= {{ max_rank }} then 'rank out of range'
    when not b_scored then 'outside the universe'
    when {{ high_enough("a_categories") }} then null
    when true then 'ave too low'
{% endmacro %}
with neighbours as (
    select distinct b as entity, gold.mask, gold.categories, gold.weight, "rank", ave
    from {{ evidence }} as evidence
    join {{ gold }} as gold on gold.entity = evidence.a
    where {{ high_enough("gold.categories") }}
)

select entity, category as feature, {{ exact_sum("weight") }} as value
from neighbours
join {{ categories }} as categories on {{ overlaps("neighbours.categories", "categories.bit") }}
group by entity, category
