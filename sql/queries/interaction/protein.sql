{# One protein's partners, the likeliest first, with what each source says about each pair.
   - id: the protein
   - above = 0: the least probability #}
select
    case when a = {{ id }} then b else a end as partner,
    probability,
    string_agg(source || ': ' || words, '; ' order by source) as evidence
from {{ calls }}
left join {{ statements }} using (a, b)
where {{ id }} in (a, b) and probability >= {{ above }}
group by a, b, probability
order by probability desc, partner
