{# A text file's trimmed cells. One row per row of the file that is neither blank nor a comment.
   Reads: scan(layout.names). `marks` says which of space, no-break space, quote, # and ` occur in the file. #}
{% set columns = layout.names | map("identifier") | list %}
with trimmed as (
    select
        {% for column in columns %}
        {% if "\xa0" in marks %}
        nullif(trim({{ column }}), '') as {{ column }},
        {% elif layout.separator == " " or " " not in marks %}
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
    {% if "#" in marks or "`" in marks %}
    when starts_with({{ columns[0] }}, '# ') or starts_with({{ columns[0] }}, '```') or {{ columns[0] }} = '#'
        then {{ layout.separator != " " }} and coalesce({{ columns[1:] + [none] }}) is not null
    {% endif %}
    {% if layout.separator == " " and not tidied %}
    {# A run of spaces reads as an empty cell, and shifts the cells after it. #}
    when {% for column in columns %}{{ column }} is null or {% endfor %}false then error('needs tidying')
    {% endif %}
    {% if layout.quote and layout.quote in marks and not tidied %}
    {# A line break in a cell may come from a stray quote, which only tidying tells apart. #}
    when {% for column in columns %}contains({{ column }}, chr(10)) or contains({{ column }}, chr(13)) or {% endfor %}false
        then error('needs tidying')
    {% endif %}
    else true
end
