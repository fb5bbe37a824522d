{# The names in each distinct location cell, in the form in which they are looked up.
   One row per (cell, name), with the first input that has it. #}
with cells as (
    select location as cell, min(source) as source
    from (
        {% for rows in located %}
        select source, location from {{ rows }} as input where left_out is null
        {{ union_all(loop) }}
        {% endfor %}
    ) as inputs
    group by location
),

{# UniProt adds evidence in braces and ends with a full stop. #}
cleaned as (
    select cell, source, replace(regexp_replace(lower(cell), '[{][^}]*[}]|[.] *$', '', 'g'), 'n/a', 'na') as names
    from cells
),

parts as (
    select cell, source, unnest(regexp_extract_all(replace(names, ' and ', ','), ' *go:[0-9]+|[^,;:|/]+', 0)) as part
    from cleaned
),

names as (
    select cell, source, {{ plain_name("part") }} as name from parts
)

select * from names where name <> ''
