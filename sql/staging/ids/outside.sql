{# Why the ids of some inputs miss the universe. One row per (input, reason, kind of id), with how many there are, the
   first and the last, and the id of the universe that the first nearly is.
   A reason is 'case', 'isoform', 'prefix' or ''. #}
{% from "staging/ids/names.sql" import kind_of %}
{% import "staging/ids/seen.sql" as seen %}
with outside as materialized (
    select id, block, bit_or(scans) as scans
    from {{ seen.mentions(reread) }} as mentions
    join pysuba.spellings on spellings.spelling = mentions.spelling
    where "first" and not scored and problem is null
    group by id, block
),

{# Two ids that both have a suffix are not near: the worm's genes are named so. #}
forms as materialized (
    select id, scored, 'case' as reason, upper(id) as form from pysuba.spellings
    union all
    select id, scored, 'isoform', upper({{ gene_of("id") }}) from pysuba.spellings where id <> {{ gene_of("id") }}
    union all
    select id, scored, 'prefix', upper(regexp_replace(id, '^[^.:|_]+[.:|_]', ''))
    from pysuba.spellings
    where regexp_matches(id, '[.:|_][A-Za-z]')
),

near as (
    select ours.id, greatest(ours.reason, theirs.reason) as reason, theirs.id as near
    from forms as ours
    join forms as theirs on theirs.form = ours.form
    where theirs.scored and not ours.scored and 'case' in (ours.reason, theirs.reason)
),

explained as (
    select outside.id, block, scans, coalesce(min(reason), '') as reason, min(near) as near, {{ kind_of("outside.id") }} as kind
    from outside
    left join near on near.id = outside.id
    group by outside.id, block, scans
)

select input, reason, kind, count(*) as missing, min(id), max(id), min_by(near, id)
from explained
{{ seen.join_inputs("explained", masks) }}
group by input, reason, kind
order by input, missing desc, reason, kind
