{# What the sources say about the listed entries, with equal statements numbered alike from 1.
   One row per (source, place), naming `most_papers` papers. Reads: shown(entity, place), and the sources' `words`. #}
with said as (
    select
        source,
        place,
        words,
        papers[:{{ most_papers }}] as papers,
        greatest(len(papers) - {{ most_papers }}, 0) as further_papers
    from ({{ words }}) as statements
    join {{ shown }} as shown using (entity)
)

select *, dense_rank() over (order by words, papers, further_papers) as statement
from said
