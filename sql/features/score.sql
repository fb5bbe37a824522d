{# A number on any scale, such as a confidence or a p-value. One row per row, of which an entity's best counts.
   An infinity, such as the logarithm of a p-value of 0, becomes a number beyond any other.
   roles: id, score
   family: beta #}
{% macro left_out() %}
    when score is null then 'no score'
{% endmacro %}
select entity, 'score' as feature, case when abs(score) > 1e300 then sign(score) * 1e300 else score end as value
from {{ evidence }} as evidence
