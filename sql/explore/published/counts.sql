{# YᵀX, one row per source, category and feature, before smoothing. The category has `size` labelled entries. #}
with statistics as (
    {{ statistics }}
),

sums as (
    select source, feature, bit, sum(case when feature = -1 then row_count else total end) as count
    from statistics
    group by source, feature, bit
)

select
    sources.name as source,
    category,
    vocabulary.name as feature,
    coalesce(sums.count, 0) as count,
    cast(sizes.count as bigint) as size
from pysuba.vocabulary
join pysuba.sources on sources.number = vocabulary.source
cross join pysuba.categories
left join sums on sums.source = vocabulary.source and sums.feature = vocabulary.feature and sums.bit = categories.bit
left join sums as sizes on sizes.source = -1 and sizes.bit = categories.bit
where vocabulary.feature >= -1
order by vocabulary.source, categories.bit, position
