{# How many of each scan's proteins are in another scan too. One row per scan in `scans`. #}
with seen as (
    select distinct scan, protein
    from pysuba.mentions
    join pysuba.spellings on spellings.spelling = mentions.spelling
),

shared as (
    select protein from seen group by protein having count(*) > 1
)

select scan, count(shared.protein)
from seen
left join shared on shared.protein = seen.protein
where scan in ({{ scans }})
group by scan
