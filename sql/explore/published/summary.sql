{# Each input's rows (read, used, and left out with the reason), and the share of entries that each source covers. #}
{# Some sources' rows meet the universe only when they are sorted, so those outside it are counted by subtraction. #}
with outside as (
    select coverage.source, least(sum(vocabulary.row_count) - coverage.row_count, max(audit.row_count)) as row_count
    from pysuba.coverage
    join pysuba.vocabulary on vocabulary.source = coverage.source
    join pysuba.audit on audit.source = coverage.source and left_out is null
    where coverage.source in ({{ may_be_outside or [none] }})
    group by coverage.source, coverage.row_count
),

reasons as (
    select audit.source, left_out, audit.row_count - coalesce(outside.row_count, 0) as row_count
    from pysuba.audit
    left join outside on outside.source = audit.source and left_out is null
    union all
    select source, 'outside the universe', row_count from outside where row_count > 0
),

fates as (
    select
        source,
        sum(row_count) as "read",
        coalesce(sum(case when left_out is null then row_count end), 0) as used,
        string_agg(left_out || ': ' || cast(row_count as varchar), '; ' order by row_count desc, left_out) as reasons
    from reasons
    group by source
)

select
    sources.name as source,
    kind,
    cast("read" as bigint) as rows_read,
    cast(used as bigint) as rows_used,
    cast("read" - used as bigint) as rows_left_out,
    reasons,
    case when kind is not null then coalesce(labelled, 0) / nullif({{ labelled }}, 0) end as labelled_coverage,
    (entities - coalesce(labelled, 0)) / nullif(universe - {{ labelled }}, 0) as unlabelled_coverage
from pysuba.sources
join fates on fates.source = sources.number
left join pysuba.coverage on coverage.source = sources.number
left join pysuba.labelled_coverage on labelled_coverage.source = sources.number
order by kind is not null, sources.number
