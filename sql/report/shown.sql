{# The entries that the report lists: all of them, or else the likeliest.
   One row per entry, numbered by `place` in the order of `entity`, with p0, p1, … for the classes.
   - most: how many fit
   - has_calls: whether `calls` has a column for each category
   - entities: the universe, with its ids #}
with likeliest as (
    select
        {{ ids }},
        {% if has_calls %}
        calls."call",
        {% for category in category_names %}
        calls.{{ category | identifier }} as p{{ loop.index0 }},
        {% endfor %}
        {% else %}
        cast(null as varchar) as "call",
        probability as p0,
        {% endif %}
        probability
    from {{ calls }} as calls
    order by probability desc nulls last, {{ ids }}
    limit {{ most }}
)

select row_number() over (order by entity) - 1 as place, entity, likeliest.*
from likeliest
join ({{ entities }}) as entities using ({{ ids }})
