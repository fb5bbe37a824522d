{# Features from several queries, with those of the sources that ride with the universe.
   One row per (source, entity, feature) that is not zero. #}
{% from "kinds/_shared.sql" import LISTED %}
select cast(source as integer) as source, entity, cast(feature as bigint) as feature, value
from (
    {% for query in features %}
    select source, entity, feature, value from ({{ query }}) as part
    {{ union_all(loop) }}
    {% endfor %}
    {% for number in riders | default([]) %}
    {% if features or not loop.first %}union all{% endif %}

    select {{ number }} as source, entity, {{ LISTED }} as feature, value_{{ number }} as value
    from pysuba.entities
    where value_{{ number }} is not null
    {% endfor %}
) as features
