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

parts as (
    select cell, source, unnest(regexp_extract_all(lower(cell), ' *go:[0-9]+|[^,;:|]+', 0)) as part
    from cells
),

names as (
    select cell, source, {{ plain_name("part") }} as name from parts
)

select * from names where name <> ''
