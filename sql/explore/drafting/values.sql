{# The values in the first rows of each input, as ids would be matched. One row per (input, column, value). #}
with cells as (
    {% for table in tables %}
    select {{ loop.index0 }} as input, name, trim(cell) as cell
    from (
        select cast(columns([{{ table.columns }}]) as varchar)
        from {{ table.sql }} limit {{ most }}
    ) unpivot (cell for name in (columns(*)))
    {{ union_all(loop) }}
    {% endfor %}
)

select input, name, cell, upper({{ gene_of("cell") }}) as key, {{ as_number("cell", true) }} as number, count(*) as times
from cells
where lower(cell) not in ('', '-', 'na', 'n/a', 'nan', 'null')
group by all
