{# What sources with their own gold or samples are fitted on. One row per labelled value. #}
select * from
{% if references %}{{ stacked(references) }}
{% else %}{{ rows_of({"source": "integer", "entity": "bigint", "feature": "bigint", "value": "double", "categories": "bigint"}, []) }}
{% endif %} as reference
