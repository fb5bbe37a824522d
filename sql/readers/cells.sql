{# A text file's trimmed cells. One row per row of the file that is neither blank nor a comment.
   Reads: scan(layout.names). Raises an error on rows that the scan would misread. #}
{% set columns = layout.names | map("identifier") | list %}
with trimmed as (
    select
        {% for column in columns %}
        {% if layout.separator == " " %}
        {{ column }},
        {% else %}
        case when {{ column }} < '!' or {{ column }} like '% ' then nullif(trim({{ column }}), '') else {{ column }} end
            as {{ column }},
        {% endif %}
        {% endfor %}
    from {{ scan }}
)

select * from trimmed
where case
    when coalesce({{ columns }}) is null then false
    when starts_with({{ columns[0] }}, '# ') or starts_with({{ columns[0] }}, '```') or {{ columns[0] }} = '#'
        then {{ columns[0] }} <> '#' and coalesce({{ columns[1:] + [none] }}) is not null
    {% if layout.separator == " " and not tidied %}
    {# A run of spaces reads as an empty cell, and shifts the cells after it. #}
    when {% for column in columns %}{{ column }} is null or {% endfor %}false then error('uneven spaces')
    {% endif %}
    {% if tidied and layout.quote %}
    {# Two stray quotes make one cell of the rows between them, separators and all. #}
    {% set separators = [columns | length - 1, 1 if layout.separator == "\t" else columns | length] | min %}
    {% for column in columns %}
    when contains({{ column }}, chr(10)) and len(string_split({{ column }}, {{ layout.separator }})) > {{ separators }}
        then error('swallowed: ' || {{ column }})
    {% endfor %}
    {% endif %}
    else true
end
