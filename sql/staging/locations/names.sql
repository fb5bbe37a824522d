{# The names in each input's distinct location cells, in the form in which they are looked up.
   One row per (source, cell, name), with the number of rows that have the cell. #}
with cells as (
    select source, location as cell, count(*) as row_count
    from (
        {% for rows in located %}
        select source, location from {{ rows }} as input where left_out is null
        {{ union_all(loop) }}
        {% endfor %}
    ) as inputs
    group by source, location
),

{# UniProt adds evidence in braces and ends with a full stop. A GO id in brackets repeats the name before it. #}
cleaned as (
    select *, regexp_replace(lower(cell), '[{][^}]*[}]| [(\[]go:[0-9]+[)\]]|[.] *$', '', 'g') as names
    from cells
),

{# A cell that the input's own `names` has as a whole is not split. #}
parts as (
    select
        cleaned.source,
        cell,
        row_count,
        unnest(case
            when own.word is not null then [own.word]
            else regexp_extract_all(replace(replace(names, 'n/a', 'na'), ' and ', ','), ' *go:[0-9]+|[^,;:|/]+', 0)
        end) as part
    from cleaned
    left join {{ rows_of({"source": "integer", "word": "varchar"}, own_words) }} as own
        on own.source = cleaned.source and own.word = {{ plain_name("names") }}
),

names as (
    select source, cell, {{ plain_name("part") }} as name, row_count from parts
)

select * from names where name <> ''
