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
        left_out
    from {{ table | sql }}
    {{ union_all(loop) }}
    {% endfor %}
)

select
    sources.name as source,
    {% if task == "location" %}
    proteins.id,
    partners.id as partner,
    nullif({{ names_of("mask", locations) }}, '') as locations,
    mask, paper, score, weight, "rank", ave, left_out
from coded
left join pysuba.proteins on proteins.protein = coded.entity
left join pysuba.proteins as partners on partners.protein = coded.partner
    {% else %}
    a, b, score, left_out
from ({{ named("coded" | sql) }}) as coded
    {% endif %}
join pysuba.sources on sources.number = coded.source
