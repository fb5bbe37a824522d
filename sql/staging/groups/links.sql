{# The user's groups as a graph. One row per link from a known gene to the first gene of a group that it is in. #}
with members as (
    select distinct {{ gene_of("upper(id)") }} as gene, {{ column | identifier }} as name
    from {{ groups }} as listed
    where {{ column | identifier }} is not null
)

select gene, min(gene) over (partition by name) as first_gene, name
from members
where gene in (select {{ gene_of("upper(id)") }} from pysuba.proteins)
