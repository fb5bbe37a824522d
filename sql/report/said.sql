{# What the sources say about the listed entries, with equal statements numbered alike from 1.
   One row per (source, place).
   - shown: the listed entries
   - most_papers: how many papers to name #}
with said as (
    select
        sources.number as source,
        place,
        words,
        array_to_string(string_split(papers, ',')[:{{ most_papers }}], ',') as papers,
        greatest(len(string_split(papers, ',')) - {{ most_papers }}, 0) as further_papers
    from {{ statements }} as statements
    join {{ shown }} as shown using ({{ ids }})
    join {{ sources }} as sources on sources.name = statements.source
)

select *, dense_rank() over (order by words, papers, further_papers) as statement
from said
