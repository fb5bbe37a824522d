{# The ids of each input that miss the universe. One row per (input, reason, kind of id), with how many there are, how
   many ids the input has, the first and the last, and the id of the universe that the first nearly is.
   A reason is 'case', 'isoform', 'prefix' or ''. Reads: mentions(input, spelling). #}
{% from "staging/ids/names.sql" import kind_of %}
with cells as materialized (
    select distinct input, id, spellings.scored
    from ({{ mentions }}) as mentions
    join pysuba.spellings on spellings.spelling = mentions.spelling
    where "first" and problem is null
),

{# Two ids that both have a suffix are not near: the worm's genes are named so. #}
forms as materialized (
    select id, scored, upper(id) as whole, upper({{ gene_of("id") }}) as gene, upper(regexp_replace(id, '^[^.:|_]+[.:|_]', '')) as rest
    from (select distinct id, scored from pysuba.spellings where scored or id in (select id from cells)) as proteins
    where exists (select 1 from cells where not scored)
),

near as (
    {% for reason, ours, theirs in [
        ("case", "whole", "whole"),
        ("isoform", "gene", "whole"),
        ("isoform", "whole", "gene"),
        ("prefix", "rest", "whole"),
        ("prefix", "whole", "rest"),
    ] %}
    select outside.id, {{ reason }} as reason, inside.id as near
    from forms as outside
    join forms as inside on inside.{{ theirs | sql }} = outside.{{ ours | sql }}
    where inside.scored and not outside.scored
    {{ union_all(loop) }}
    {% endfor %}
),

explained as (
    select forms.id, coalesce(min(reason), '') as reason, min(near) as near, {{ kind_of("forms.id") }} as kind
    from forms
    left join near on near.id = forms.id
    where not scored
    group by forms.id
),

sizes as (
    select input, count(*) as ids from cells group by input
)

select cells.input, reason, kind, count(*) as missing, min(ids), min(cells.id), max(cells.id), min_by(near, cells.id)
from cells
join explained on explained.id = cells.id
join sizes on sizes.input = cells.input
group by cells.input, reason, kind
order by cells.input, missing desc, reason, kind
