{# A number below `prime` that looks random, and that every engine computes alike. #}
{% set prime = 2147483647 %}
{% macro scramble(entity) -%}
{% set mixed %}(({{ entity | sql }} % {{ prime }}) * 1103515245 + 12345) % {{ prime }}{% endset %}
    ({{ mixed }}) * ({{ mixed }}) % {{ prime }}
{%- endmacro %}
