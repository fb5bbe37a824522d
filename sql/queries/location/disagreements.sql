{# Proteins on which sources disagree outright: two of them name no category in common. The most divided come first. #}
with named as (
    select id, source, unnest(string_split(feature, ',')) as category
    from {{ features }}
    where feature not in ('listed', 'confidence', 'none')
),

said as (
    select id, source, bit_or(bit) as bits, string_agg(category, ',' order by bit) as categories
    from named
    join {{ categories }} using (category)
    group by id, source
),

answers as (
    select id, bits, count(*) as sources from said group by id, bits
),

conflicts as (
    select id, sum(one.sources * other.sources)::bigint as conflicts
    from answers as one
    join answers as other using (id)
    where one.bits < other.bits and not {{ overlaps("one.bits", "other.bits") }}
    group by id
)

select id, "call", probability, conflicts, string_agg(source || ': ' || categories, '; ' order by source) as sources
from conflicts
join said using (id)
join {{ calls }} using (id)
group by id, "call", probability, conflicts
order by conflicts desc, id
