{# Papers that place a protein somewhere. Each distinct (single location, paper) counts in the location's category.
   One row per protein and category.
   roles: id, location, paper
   family: poisson
   task: location
   features: categories
   says: reports
   unit: reports #}
{% macro left_out() %}
    when categories = 0 then 'in no category'
{% endmacro %}
with reports as (
    select distinct entity, locations.bit as location, paper
    from {{ evidence }} as evidence
    join {{ locations }} as locations on {{ overlaps("evidence.mask", "locations.bit") }}
)

select entity, category as feature, count(*) as value
from reports
join {{ categories }} as categories on {{ overlaps("reports.location", "categories.mask") }}
group by entity, category
