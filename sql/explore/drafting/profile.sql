{# What each column looks like. One row per (input, column) that has values. #}
with elsewhere as (
    select key from pysuba.drafted_values where number is null group by key having count(distinct input) > 1
),

judged as (
    select
        *,
        {{ plain_name("regexp_extract(cell, '[^,;:|]+')") }} in ({{ locations }}) as is_location,
        key in (select key from elsewhere) as is_shared
    from pysuba.drafted_values
)

select
    input,
    name,
    count(*) as size,
    count(*) filter (is_shared) as shared,
    avg((number is not null)::integer) = 1 as is_number,
    weighted_avg(is_location::integer, times) > 0.8 and count(*) filter (is_location) > 0 as is_location,
    avg((key <> upper(cell))::integer) > 0.5 as has_isoforms,
    min(number) as low,
    max(number) as high,
    case when count(*) <= 6 then list(cell order by cell) end as words
from judged
group by input, name
