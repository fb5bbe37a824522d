{# The rows of several sources' SELECTs, under their sources' numbers. One row per row that has a feature and a value.
   `flipped` is NULL unless the row also lists its pair in the universe. #}
{% set columns = {"source": "integer", "entity": "bigint", "feature": "varchar", "value": "double", "flipped": "boolean"} %}
{% for part in parts %}
select
    {{ part.number }} as source,
    cast(entity as bigint) as entity,
    cast(feature as varchar) as feature,
    {% if part.may_repeat %}max({% endif %}cast(value as double){% if part.may_repeat %}){% endif %} as value,
    cast({{ part.flipped }} as boolean) as flipped
from ({{ part.select }}) as part
where feature is not null and value is not null
    {% if part.names_any_protein %}
    and entity in (select entity from pysuba.universe_rows)
    {% endif %}
{% if part.may_repeat %}
    and not isnan(cast(value as double))
group by cast(entity as bigint), cast(feature as varchar)
{% endif %}
{{ union_all(loop) }}
{% else %}
select * from {{ rows_of(columns, []) }} as nothing
{% endfor %}
