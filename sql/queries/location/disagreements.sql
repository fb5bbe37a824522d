{# Proteins on which sources disagree outright: two of them name no category in common. The most divided come first.
   A source that gives each category a number names just its likeliest. #}
with answers as (
    select feature, bit_or(bit) as bits
    from (select distinct feature from {{ features }})
    join {{ categories }} on list_contains(string_split(feature, ','), category)
    group by feature
),

named as (
    select id, source, bits
    from {{ features }}
    join answers using (feature)
    qualify value = max(value) over (partition by id, source) or source not in (
        select name from {{ sources }} where number in (select source from pysuba.vocabulary where family = 'beta')
    )
),

said as (
    select id, source, bit_or(bits) as bits
    from named
    group by id, source
),

camps as (
    select id, bits, count(*) as size, list_aggregate(list_sort(list(source)), 'string_agg', ', ') as sources
    from said
    group by id, bits
),

conflicts as (
    select id, sum(one.size * other.size)::bigint as conflicts
    from camps as one
    join camps as other using (id)
    where one.bits < other.bits and not {{ overlaps("one.bits", "other.bits") }}
    group by id
),

described as (
    select id, array_to_string(list_sort(list({{ names_of("bits", category_names) }} || ': ' || sources)), '; ') as sources
    from camps
    group by id
)

select id, "call", probability, conflicts, sources
from conflicts
join described using (id)
join {{ calls }} using (id)
order by conflicts desc, id
