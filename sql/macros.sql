{# Macros that every template can call, users' own too. Arguments that name columns are SQL, given as strings. #}

{# Whether two bitmaps share a bit: overlaps("gold.mask", "categories.mask") #}
{% macro overlaps(left, right) -%}
    ({{ left | sql }} & {{ right | sql }}) <> 0
{%- endmacro %}
