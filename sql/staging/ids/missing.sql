{# The inputs that have proteins outside the universe. One row each, with how many, of how many, and whether the run
   has any isoform that could be the reason. #}
{% import "staging/ids/seen.sql" as seen %}
with proteins as (
    select block, bit_or(scans) as scans, bool_or(scored) as scored
    from {{ seen.mentions(reread) }} as mentions
    join pysuba.spellings on spellings.spelling = mentions.spelling
    where "first"
    group by block, protein
),

alike as (
    select block, scans, scored, count(*) as proteins from proteins group by block, scans, scored
)

select
    input,
    sum(case when not scored then proteins end),
    sum(proteins),
    {% if merge %}false{% else %}exists (select 1 from pysuba.proteins where id <> {{ gene_of("id") }}){% endif %}

from alike
{{ seen.join_inputs("alike", masks) }}
group by input
having not bool_and(scored)
