{# How much of a hub each pair's busier protein is in each source that lists the pair: its partners there, within the
   universe, as a multiple of what is usual there. So it means the same in a network of another size.
   One row per pair and source, which names the feature. Reads: links(entity, networks), sources(name, bit).
   roles: id
   family: gaussian #}
with pairs as not materialized (
    select entity, networks from {{ links }} as links where {{ overlaps("networks", universe | string) }}
),

ends as (
    select protein, networks, count(*) as partners
    from (
        select {{ lower_of("entity") }} as protein, networks from pairs
        union all
        select {{ higher_of("entity") }}, networks from pairs
    ) as ends
    group by protein, networks
),

degrees as (
    select protein, bit, sum(partners) as partners
    from ends
    join {{ sources }} as sources on {{ overlaps("ends.networks", "sources.bit") }}
    group by protein, bit
),

hubs as materialized (
    select
        protein,
        bit,
        cast(partners as double) * sum(partners) over (partition by bit)
            / sum(partners * partners) over (partition by bit) as multiple
    from degrees
)

select entity, sources.name as feature, greatest(a.multiple, b.multiple) as value
from pairs
join {{ sources }} as sources on {{ overlaps("pairs.networks", "sources.bit") }}
join hubs as a on a.bit = sources.bit and a.protein = {{ lower_of("entity") }}
join hubs as b on b.bit = sources.bit and b.protein = {{ higher_of("entity") }}
