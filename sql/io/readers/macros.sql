{# The cells of a line that are not empty, without quotes around them. A space stands for any run of white space. #}
{% macro split(line, separator) -%}
    list_filter(
        list_transform(
            {% if separator == " " %}string_split(replace({{ line | sql }}, chr(9), ' '), ' '),
            {% else %}string_split({{ line | sql }}, {{ separator }}),
            {% endif %}
            lambda cell: trim(cell, '" ')
        ),
        lambda cell: cell <> ''
    )
{%- endmacro %}
