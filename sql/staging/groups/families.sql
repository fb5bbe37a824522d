{# The proteins that must stay in one fold: a gene's isoforms, and the genes that the user's groups join.
   One row per protein. #}
{% set gene = gene_of("upper(proteins.id)") %}
{% if joined %}
select protein, coalesce(joined.family, {{ gene }}) as family
from pysuba.proteins
left join {{ joined }} as joined on joined.gene = {{ gene }}
{% else %}
select protein, {{ gene }} as family from pysuba.proteins
{% endif %}
