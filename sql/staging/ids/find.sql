{# The proteins that a user's ids mean, as the model matches them. Failing that, an isoform means its gene, and a gene
   its first isoform. One row per (given, protein). Reads: ids(id), spellings, aliases. #}
{% from "staging/ids/names.sql" import key_of, name_of, names %}
with spelled as (
    select *, count(*) over (partition by spelling) as proteins from pysuba.spellings where problem is null
),

proteins as (
    select distinct protein, id, scored from spelled
),

known as materialized (
    select protein, {{ key_of(name_of("id", matching), matching) }} as key from proteins
    union
    select protein, {{ key_of(name_of(tidy_id("spelling"), matching), matching) }}
    from spelled
    where proteins = 1 and spelling <> id
    union
    select protein, key from pysuba.aliases where not ambiguous
),

cells as (
    select distinct id as spelling, false as scored, {{ members }} as members from {{ ids }} as given
),

asked as (
    select spelling as given, {{ key_of("name", matching) }} as key
    from ({{ names("cells" | sql, "(select key from known)" | sql, matching) }}) as names
    where spelling not in (select id from proteins where scored)
),

matches as (
    select
        asked.given,
        proteins.protein,
        proteins.id,
        row_number() over (
            partition by asked.given, asked.key
            order by not proteins.scored, known.key <> asked.key, length(known.key), proteins.protein
        ) as preference
    from asked
    join known on {{ gene_of("known.key") }} = {{ gene_of("asked.key") }}
    join proteins on proteins.protein = known.protein
    where known.key = asked.key or {{ gene_of("known.key") }} in (known.key, asked.key)
)

select given, protein, id from matches where preference = 1
union
select id, protein, id from proteins where scored and id in (select spelling from cells)
