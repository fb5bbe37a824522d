{# How much of a hub each listed pair's busier protein is: its partners in that source, within the universe, as a
   multiple of what is usual there. So it means the same in a network of another size. One row per (source, pair). #}
{% from "kinds/_shared.sql" import HUB, LISTED %}
with listed as not materialized (
    select source, entity, {{ lower_of("entity") }} as a, {{ higher_of("entity") }} as b
    from pysuba.matrix
    where feature = {{ LISTED }} and source in ({{ sources }})
),

degrees as (
    select source, protein, count(*) as partners
    from (select source, a as protein from listed union all select source, b from listed) as ends
    group by source, protein
),

hubs as (
    select
        source,
        protein,
        cast(partners as double) * sum(partners) over (partition by source)
            / sum(partners * partners) over (partition by source) as multiple
    from degrees
)

select listed.source, entity, {{ HUB }} as feature, greatest(a.multiple, b.multiple) as value
from listed
join hubs as a on a.source = listed.source and a.protein = listed.a
join hubs as b on b.source = listed.source and b.protein = listed.b
