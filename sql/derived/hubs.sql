{# How much of a hub each pair's busier protein is in each source that lists the pair: its partners there, within the
   universe, as a multiple of what is usual there. So it means the same in a network of another size.
   One row per pair and source, which names the feature.
   roles: id
   family: gaussian
   says: usual partners × #}
with listed as materialized (
    select distinct source, entity from pysuba.matrix where source in ({{ sources | list }})
),

ends as (
    select source, {{ lower_of("entity") }} as protein from listed
    union all
    select source, {{ higher_of("entity") }} from listed
),

hubs as (
    select
        source,
        protein,
        cast(partners as double) * sum(partners) over (partition by source)
            / sum(partners * partners) over (partition by source) as multiple
    from (select source, protein, count(*) as partners from ends group by source, protein) as degrees
)

select
    entity,
    case listed.source {% for number, name in sources.items() %}when {{ number }} then {{ name }} {% endfor %}end as feature,
    greatest(a.multiple, b.multiple) as value
from listed
join hubs as a on a.source = listed.source and a.protein = {{ lower_of("entity") }}
join hubs as b on b.source = listed.source and b.protein = {{ higher_of("entity") }}
