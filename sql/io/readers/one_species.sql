{# Interactions, with those left out that have a partner in one of the `others`. One row per row of the table. #}
select * replace (
    coalesce(
        pysuba_left_out,
        case when pysuba_taxon_a in ({{ others }}) or pysuba_taxon_b in ({{ others }}) then 'another organism' end
    ) as pysuba_left_out
)
from {{ table }}
