{# How cells are spelled. Each takes a column, which has a kind and a value. #}

{% macro text(column) -%}
    cast({{ column.value }} as varchar)
{%- endmacro %}

{# JSON has no NaN or infinity. #}
{% macro finite(column) -%}
    {% if column.kind == "real" %}case when isfinite({{ column.value }}) then {{ column.value }} end
    {% else %}{{ column.value }}{% endif %}
{%- endmacro %}
