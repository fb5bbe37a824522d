{# What became of every row. One row per (input, reason), where no reason means that the rows were used. #}
with fates as (
    {% for table in tables %}
    select source, left_out, count(*) as row_count from {{ table }} as input group by source, left_out
    {{ union_all(loop) }}
    {% endfor %}
    {% for input in narrowed %}
    union all
    select
        {{ input.number }},
        'neighbour has no gold location',
        (select count(*) from {{ input.whole.sql }} as whole) - (select count(*) from {{ input.table.sql }})
    {% endfor %}
)

select source, left_out, cast(sum(row_count) as bigint) as row_count
from fates
where row_count > 0
group by source, left_out
