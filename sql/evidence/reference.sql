{# What sources with their own gold or samples are fitted on. One row per labelled value.
   A sample is no entity, so it gets a number below 0. #}
{% macro from_gold(features, labels, lowest) %}
select source, features.entity, feature, {{ best_value(lowest) }} as value, labels.categories
from {{ features }} as features
join ({{ labels }}) as labels on labels.entity = features.entity
group by source, features.entity, feature, labels.categories
{% endmacro %}

{% macro as_entities(samples) %}
select -row_number() over (order by score, categories) as entity, score, categories
from {{ samples }} as samples
where left_out is null and score is not null
{% endmacro %}

{% macro all(references) %}
{% set columns = {"source": "integer", "entity": "bigint", "feature": "varchar", "value": "double"} %}
select * from {{ stacked(references) if references else rows_of(dict(columns, categories="bigint"), []) }} as reference
{% endmacro %}
