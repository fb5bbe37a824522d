{# A number such as a classifier's confidence. One row per row, of which an entity's highest counts.
   roles: id, score
   family: beta #}
{% macro left_out() %}
    when score is null then 'no score'
{% endmacro %}
select entity, 'score' as feature, score as value
from {{ evidence }} as evidence
