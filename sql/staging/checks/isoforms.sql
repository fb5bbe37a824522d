{# Ids outside the universe that differ from one in it only by having, or lacking, an isoform. No row or one. #}
with sides as (
    select id, entities.entity is not null as scored
    from pysuba.proteins
    left join pysuba.entities on entities.entity = proteins.protein
),

misses as (
    select
        case when gene.scored then isoform.id else gene.id end as outside,
        case when gene.scored then gene.id else isoform.id end as inside
    from sides as isoform
    join sides as gene on upper(gene.id) = upper({{ gene_of("isoform.id") }}) and gene.scored <> isoform.scored
    where isoform.id like '%.%' and gene.id not like '%.%'
)

select count(distinct outside), min(outside), min_by(inside, outside) from misses having count(*) > 0
