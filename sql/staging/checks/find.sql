{# The proteins that ids mean, as the model matches them. Failing that, an isoform means its gene, and a gene its first
   isoform. One row per id that is known: (given, protein, id). #}
with asked as (
    select distinct id, upper({{ tidy_id("id", merge) }}) as key from {{ ids }} as asked
),

known as (
    select protein, id, upper({{ tidy_id("spelling", merge) }}) as key
    from pysuba.spellings
    where problem is null
),

matches as (
    select
        asked.id as given,
        known.protein,
        known.id,
        row_number() over (
            partition by asked.id
            order by entities.entity is null, known.key <> asked.key, length(known.key), known.protein
        ) as preference
    from asked
    join known on {{ gene_of("known.key") }} = {{ gene_of("asked.key") }}
    left join pysuba.entities on entities.entity = known.protein
    where known.key = asked.key or {{ gene_of("known.key") }} in (known.key, asked.key)
)

select given, protein, id from matches where preference = 1
