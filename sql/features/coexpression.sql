{# Co-expressed genes' gold locations: b is scored from a's. For each set of gold locations, each distinct (rank, ave)
   counts once, if the rank is low enough and ave is high enough for any of the neighbour's categories.
   One row per protein and category.
   roles: a, b, rank, ave
   family: poisson
   task: location
   features: categories
   says: co-expressed with genes in
   unit: co-expressed genes #}
{% macro left_out() %}
    when a_categories = 0 then 'neighbour has no gold location'
    when a = b then 'self pair'
    when "rank" is null or ave is null then 'no rank or ave'
    when "rank" < 0 or "rank" >= {{ max_rank }} then 'rank out of range'
    when not b_scored then 'outside the universe'
    {% for min_ave in min_aves %}
    when {{ overlaps("a_categories", 2 ** loop.index0) }} and ave > {{ min_ave }} then null
    {% endfor %}
    when true then 'ave too low'
{% endmacro %}
with neighbours as (
    select distinct b as entity, gold.mask, gold.categories, "rank", ave
    from {{ evidence }} as evidence
    join {{ gold }} as gold on gold.entity = evidence.a
)

select entity, category as feature, count(*) as value
from neighbours
join {{ categories }} as categories on {{ overlaps("neighbours.categories", "categories.bit") }}
group by entity, category
