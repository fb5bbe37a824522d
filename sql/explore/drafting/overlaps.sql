{# How the lists of ids overlap, isoforms apart. One row per set of lists, with how many genes are in just those. #}
with genes as (
    select gene, list(distinct list order by list) as lists from pysuba.drafted_ids group by gene
)

select lists, count(*) as genes from genes group by lists
