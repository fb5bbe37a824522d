{# Any text as evidence: a confidence class, a domain, a tissue. One row per row, so an entity may have several grades.
   Letter case and spacing make no difference. Two words have a meaning of their own as features, and so are quoted.
   roles: id, grade
   family: categorical
   says: is graded #}
{% macro left_out() %}
    when grade is null then 'no grade'
{% endmacro %}
with graded as (
    select entity, lower({{ single_spaced("cast(grade as varchar)") }}) as grade from {{ evidence }} as evidence
)

select entity, case when grade in ('listed', 'confidence') then concat('"', grade, '"') else grade end as feature, 1 as value
from graded
