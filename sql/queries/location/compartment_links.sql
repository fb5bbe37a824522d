{# Interactions within and between compartments, by each protein's likeliest one, against what chance would give.
   - pairs = none: an edge list; without one, the links of the interactions sources
   - source = none: one source to take the links from #}
{% from "queries/_pairs.sql" import distinct_pairs %}
with pairs as (
    {{ distinct_pairs(pairs, source, evidence, partner_sources) }}
),

links as (
    select
        coalesce(split_part(one."call", ',', 1), '(no call)') as one,
        coalesce(split_part(other."call", ',', 1), '(no call)') as other
    from pairs
    left join {{ calls }} as one on one.id = pairs.a
    left join {{ calls }} as other on other.id = pairs.b
    where pairs.a <> pairs.b
),

ends as (
    select category, count(*) / sum(count(*)) over () as share
    from (select unnest([one, other]) as category from links)
    group by category
),

counted as (
    select least(one, other) as category, greatest(one, other) as other, count(*) as interactions from links group by all
)

select
    counted.category,
    counted.other,
    interactions,
    sum(interactions) over () * one.share * two.share * if(counted.category = counted.other, 1, 2) as expected,
    interactions / expected as enrichment
from counted
join ends as one on one.category = counted.category
join ends as two on two.category = counted.other
order by interactions desc, counted.category, counted.other
