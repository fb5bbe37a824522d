{# Ids that one input spells in two letter cases. One row per (input, id), with two of its spellings, and whether
   both are in the universe. An accession means the same in any case. Reads: mentions(input, spelling). #}
{% import "staging/ids/patterns.sql" as patterns %}
with twins as (
    select key
    from {{ meanings }} as meanings
    group by key
    having min(name) <> max(name) and not regexp_matches(key, {{ "^%s$" % patterns.accession }})
),

spelled as (
    select input, key, name, mentions.scored
    from {{ meanings }} as meanings
    join ({{ mentions }}) as mentions on mentions.spelling = meanings.spelling
    where key in (select key from twins)
)

select input, min(name), max(name), count(distinct case when scored then name end) > 1 as in_universe
from spelled
group by input, key
having min(name) <> max(name)
order by input, key
