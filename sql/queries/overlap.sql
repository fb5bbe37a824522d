{# How many entries each two sources both say something about, and that as a share of those that either does. #}
with listed as (
    select source, {{ ids }} from {{ features }} where feature = 'listed'
),

sizes as (
    select source, count(*) as size from listed group by source
),

shared as (
    select one.source, other.source as other, count(*) as shared
    from listed as one
    join listed as other using ({{ ids }})
    where one.source < other.source
    group by all
)

select
    one.source,
    other.source as other,
    coalesce(shared, 0) as shared,
    coalesce(shared, 0) / (one.size + other.size - coalesce(shared, 0)) as jaccard
from sizes as one
join sizes as other on one.source < other.source
left join shared on shared.source = one.source and shared.other = other.source
order by jaccard desc, one.source, other.source
