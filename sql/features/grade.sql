{# Any text as evidence: a confidence class, a domain, a tissue. One row per row, so an entity may have several grades.
   Letter case and spacing make no difference.
   roles: id, grade
   family: categorical
   says: is graded #}
{% macro left_out() %}
    when grade is null then 'no grade'
{% endmacro %}
with graded as (
    select entity, lower({{ single_spaced("cast(grade as varchar)") }}) as grade from {{ evidence }} as evidence
)

select entity, {{ as_feature("grade") }} as feature, 1 as value
from graded
