{# How many other proteins each one is linked to: in each network, and in all of them. One row per protein and bit. #}
with others as not materialized (
    select networks, {{ lower_of("entity") }} as a, {{ higher_of("entity") }} as b
    from {{ links }} as links
    where {{ lower_of("entity") }} <> {{ higher_of("entity") }}
),

tallies as (
    select protein, networks, count(*) as partners
    from (select a as protein, networks from others union all select b, networks from others) as ends
    group by protein, networks
)

select protein, bit, cast(sum(partners) as bigint) as degree
from tallies
join (select bit from {{ networks }} as networks union select {{ all }}) as bits
    on {{ overlaps("tallies.networks", "bits.bit") }}
group by protein, bit
