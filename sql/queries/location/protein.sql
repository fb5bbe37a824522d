{# All the evidence for one protein, row by row, with its papers and its partners' gold locations.
   A row that has none of these, such as a profile's, has what its source says in `words`.
   - id: the protein
   - unused = false: whether to list the rows that were left out too #}
with mentions as (
    select * from {{ evidence }} where id = {{ id }}
    union all
    select * replace (partner as id, id as partner)
    from {{ evidence }}
    where partner = {{ id }} and id <> partner and source in ({{ partner_sources or [none] }})
)

select
    source,
    coalesce(mentions.locations, gold.locations) as locations,
    paper, partner, score, weight, "rank", ave, left_out,
    case when mentions.mask is null and partner is null and score is null and left_out is null then words end as words
from mentions
left join (select source, words from {{ statements }} where id = {{ id }}) using (source)
left join {{ gold }} as gold on gold.id = mentions.partner
where {{ unused }} or left_out is null
order by all
