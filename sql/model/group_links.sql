{# The user's groups as a graph. One row per link from a gene to the first gene of a group that it is in. #}
with members as (
    select distinct {{ gene_of("upper(proteins.id)") }} as gene, {{ column | identifier }} as name
    from pysuba.input_groups
    join pysuba.proteins on proteins.protein = input_groups.entity
    where left_out is null
)

select gene, min(gene) over (partition by name) as first_gene from members
