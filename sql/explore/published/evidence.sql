{# The sources' rows, and why any was left out. Co-expression from proteins with no gold location is only counted. #}
{% macro optional(columns, name, type) -%}
    {{ name | identifier if name in columns else none }}::{{ type | sql }} as {{ name | identifier }}
{%- endmacro %}
with coded as (
    {% for table, columns in tables.items() %}
    select
        source,
        {% if "entity" in columns %}entity, cast(null as integer){% else %}b as entity, a{% endif %} as partner,
        {{ optional(columns, "mask", "bigint") }},
        {{ optional(columns, "paper", "varchar") }},
        {% for name in ("score", "weight", "rank", "ave") %}
        {{ optional(columns, name, "double") }},
        {% endfor %}
        {% if table in may_be_outside %}
        coalesce(left_out, case when not {{ task.sql.in_universe(task.roles) }} then 'outside the universe' end) as left_out
        {% else %}
        left_out
        {% endif %}
    from {{ table | sql }}
    {{ union_all(loop) }}
    {% endfor %}
)

select sources.name as source, shown.* exclude (source)
from ({{ task.sql.shown_rows("coded" | sql, locations) }}) as shown
join pysuba.sources on sources.number = shown.source
