{# The gold standard, one row per labelled entry. Those not in the universe serve only as neighbours. #}
select
    {{ task.ids }},
    {{ names_of("categories", categories) }} as categories,
    {% if task.has_locations %}
    {{ names_of("mask", locations) }} as locations,
    {% endif %}
    mask,
    scored as in_universe
from ({{ task.sql.named("pysuba.labels" | sql) }}) as labels
