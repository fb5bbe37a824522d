{# What sources with their own gold or samples are fitted on. One row per labelled value. #}
select * from
{% if references %}{{ stacked(references) }}
{% else %}
{% set columns = {"source": "integer", "entity": "bigint", "feature": "bigint", "value": "double"} %}
{{ rows_of(dict(columns, categories="bigint"), []) }}
{% endif %} as reference
