{# A number for each location, in a column each or a row each. One row per protein and category.
   A category gets the sum of its locations' numbers, and a location in several categories is shared among them.
   Where a protein has several rows for one location, as merged isoforms do, their median counts.
   roles: id, [values], [location], [score]
   family: beta
   task: location
   options: probabilities
   says: gives #}
{% macro left_out() %}
    {% if value_names %}
    when array_length(list_filter("values", lambda number: number is not null)) = 0 then 'no values'
    {% else %}
    when score is null then 'no score'
    {% endif %}
{% endmacro %}
{% set nothing, certain = limits %}
with cells as (
    {% if value_names %}
    select entity, place as location, value_columns.categories, list_extract("values", place) as score
    from {{ evidence }} as evidence
    cross join {{ value_columns }} as value_columns
    {% else %}
    select entity, mask as location, categories, score from {{ evidence }} as evidence
    union all  {# A location that has no row has no chance. #}
    select distinct entity, -1, bit, {{ nothing }} from {{ evidence }} as evidence cross join {{ categories }} as categories
    {% endif %}
),

locations as (
    select entity, categories, median(score) - {{ nothing }} as chance
    from cells
    where score is not null
    group by entity, location, categories
),

{# Taken at its word, it must give every category a number. Those that have no column share what the others leave. #}
shares as (
    select entity, categories, chance / greatest(bit_count(categories), 1) as share from locations
    {% if uncovered is defined and value_names %}
    union all
    select entity, {{ uncovered }}, greatest({{ certain - nothing }} - {{ exact_sum("chance") }}, 0) / greatest(bit_count({{ uncovered }}), 1)
    from locations
    group by entity
    union all
    select distinct entity, bit, 0 from locations cross join (select bit from {{ categories }} as categories) as bits
    {% endif %}
)

select entity, category as feature, least({{ nothing }} + {{ exact_sum("share") }}, {{ certain }}) as value
from shares
join {{ categories }} as categories on {{ overlaps("shares.categories", "categories.bit") }}
group by entity, category
