{# What became of every row. One row per (input, reason), where no reason means that the rows were used.
   The used rows are counted by subtraction, since to group them all by a text is slow. #}
with fates as not materialized (
    {% for table in tables %}
    select source, left_out from {{ table }} as input where counted {{ union_all(loop) }}
    {% endfor %}
),

reasons as materialized (
    select source, left_out, count(*) as row_count from fates where left_out is not null group by source, left_out
),

parts as (
    select * from reasons
    union all
    select source, null, -row_count from reasons
    union all
    select source, null, count(*) from fates group by source
    {% for input in narrowed %}
    union all
    select
        {{ input.number }},
        'neighbour has no gold location',
        (select count(*) from {{ input.whole.sql }} as whole) - (select count(*) from {{ input.table.sql }})
    {% endfor %}
)

select source, left_out, cast(sum(row_count) as bigint) as row_count
from parts
group by source, left_out
having sum(row_count) > 0
