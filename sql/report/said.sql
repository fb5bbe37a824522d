{# What the sources say about the listed entries. One row per distinct statement, numbered from 1, which names at most
   `most_papers` papers, and lists the sources and places that it is said of. Reads: shown(entity, place), `words`. #}
with said as (
    select words, papers, list(source) as sources, list(place) as places
    from ({{ words }}) as statements
    join {{ shown }} as shown using (entity)
    group by words, papers
)

select
    row_number() over (order by words, papers) as statement,
    words,
    papers[:{{ most_papers }}] as papers,
    greatest(len(papers) - {{ most_papers }}, 0) as further_papers,
    sources,
    places
from said
