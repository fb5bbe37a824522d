{# How cells are spelled. Each takes a column, which has a kind and a value. #}

{% macro text(column) -%}
    cast({{ column.value }} as varchar)
{%- endmacro %}

{# Text that a spreadsheet would take for a formula gains an apostrophe: '=1+1. Numbers such as -0.5 do not. #}
{% macro defused(column, formula) -%}
    {% if column.kind == "text" %}
    case
        when {{ text(column) }} < 'A' and regexp_matches({{ text(column) }}, {{ formula }}, 's')
            and not regexp_full_match({{ text(column) }}, '[-+]?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?')
        then '''' || {{ text(column) }}
        else {{ text(column) }}
    end
    {% else %}{{ column.value }}{% endif %}
{%- endmacro %}

{# JSON has no NaN or infinity. #}
{% macro finite(column) -%}
    {% if column.kind == "real" %}case when isfinite({{ column.value }}) then {{ column.value }} end
    {% else %}{{ column.value }}{% endif %}
{%- endmacro %}
