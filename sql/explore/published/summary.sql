{# Each input's rows (read, used, and left out with the reason), and the share of entries that each source covers. #}
with fates as (
    select
        source,
        sum(row_count) as "read",
        coalesce(sum(case when left_out is null then row_count end), 0) as used,
        string_agg(left_out || ': ' || cast(row_count as varchar), '; ' order by row_count desc, left_out) as reasons
    from pysuba.audit
    group by source
),

sizes as (
    select
        (select count(*) from pysuba.labels where scored) as labelled,
        (select count(*) from pysuba.entities) as scored
)

select
    sources.name as source,
    kind,
    cast("read" as bigint) as rows_read,
    cast(used as bigint) as rows_used,
    cast("read" - used as bigint) as rows_left_out,
    reasons,
    case when kind is not null then coalesce(coverage.labelled, 0) / nullif(sizes.labelled, 0) end as labelled_coverage,
    case when kind is not null
        then coalesce(entities - coverage.labelled, 0) / nullif(scored - sizes.labelled, 0)
    end as unlabelled_coverage
from pysuba.sources
cross join sizes
join fates on fates.source = sources.number
left join pysuba.coverage on coverage.source = sources.number and coverage.feature = -1
order by kind is not null, sources.number
