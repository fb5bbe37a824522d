{# Ids that one input spells in two letter cases. One row per (input, id), with two of its spellings, and whether
   both are in the universe. An accession means the same in any case. #}
{% import "staging/ids/seen.sql" as seen %}
{% import "staging/ids/patterns.sql" as patterns %}
with twins as (
    select key
    from {{ meanings }} as meanings
    group by key
    having case when min(name) <> max(name) then not regexp_matches(key, {{ "^%s$" % patterns.accession }}) end
),

spelled as (
    select input, key, name, {{ overlaps("scanned.scored", "inputs.mask") }} as scored
    from {{ meanings }} as meanings
    join {{ seen.mentions(reread) }} as mentions on mentions.spelling = meanings.spelling
    left join pysuba.mentions as scanned on scanned.spelling = mentions.spelling and scanned.block = mentions.block
    {{ seen.join_inputs("mentions", masks) }}
    where key in (select key from twins)
)

select input, min(name), max(name), count(distinct case when scored then name end) > 1 as in_universe
from spelled
group by input, key
having min(name) <> max(name)
order by input, key
