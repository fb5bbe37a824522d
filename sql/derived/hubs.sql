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

multiples as (
    select
        protein,
        bit,
        cast(partners as double) * sum(partners) over (partition by bit)
            / sum(partners * partners) over (partition by bit) as multiple
    from degrees
),

{# With a column for each source, a pair looks each of its proteins up just once. #}
hubs as materialized (
    select
        protein
        {% for bit in bits %}
        , max(case when bit = {{ bit }} then multiple end) as in_{{ loop.index }}
        {% endfor %}
    from multiples
    group by protein
),

busier as (
    select
        entity,
        networks
        {% for bit in bits %}
        , greatest(a.in_{{ loop.index }}, b.in_{{ loop.index }}) as in_{{ loop.index }}
        {% endfor %}
    from pairs
    join hubs as a on a.protein = {{ lower_of("entity") }}
    join hubs as b on b.protein = {{ higher_of("entity") }}
)

select
    entity,
    sources.name as feature,
    case bit {% for bit in bits %}when {{ bit }} then in_{{ loop.index }} {% endfor %}end as value
from busier
join {{ sources }} as sources on {{ overlaps("busier.networks", "sources.bit") }}
