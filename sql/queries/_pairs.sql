{# The pairs that a query is about: a list that was given, or else the links of interactions sources. #}
{% macro distinct_pairs(pairs, source, evidence, partner_sources) -%}
    select distinct least(a, b) as a, greatest(a, b) as b
    {% if pairs %}
    from {{ pairs }}
    {%- else %}
    from (
        select partner as a, id as b
        from {{ evidence }}
        where coalesce(left_out = 'partner has no gold location', true)
            and source in ({{ partner_sources or [none] }})
            {% if source %}
            and source = {{ source }}
            {% endif %}
    )
    {%- endif %}
{%- endmacro %}
