{# Held-out probabilities, one row per tested entry. #}
select
    {{ ids }},
    fold + 1 as fold,
    {{ names_of("categories", categories) }} as gold,
    {% for category in categories %}
    p{{ loop.index0 }} as {{ category | identifier }}{{ comma(loop) }}
    {% endfor %}
from ({{ named("pysuba.held_out" | sql) }}) as held_out
join pysuba.tested using (entity)
order by entity
