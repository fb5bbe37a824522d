{# X. One row per source, entity of the universe, and feature that the source gives it. #}
with unstored as not materialized (
    select * from pysuba.unstored_features
    {% if may_be_outside %}
    where source not in ({{ may_be_outside }}) or entity in (select entity from pysuba.universe_rows)
    {% endif %}
)

select source, entity, feature, value from pysuba.stored_features
union all
{{ without_repeats("unstored", lowest, wide) }}
