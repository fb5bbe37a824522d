{# X. One row per source, entity of the universe, and feature that the source gives it. #}
select source, entity, feature, value from pysuba.stored_features
union all
select source, entity, feature, {{ best_value(lowest) }}
from pysuba.unstored_features
{% if may_be_outside %}
where source not in ({{ may_be_outside }}) or entity in (select entity from pysuba.universe_rows)
{% endif %}
group by source, entity, feature
