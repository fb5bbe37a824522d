{# The groups that folds of pairs keep whole: the gold standard's complexes, and the user's own groups.
   The first three macros give (gene, name, is_complex), so that isoforms go with their gene. #}
{% macro complexes(gold) %}
select {{ gene_of("upper(id)") }} as gene, complex as name, true as is_complex
from {{ gold }} as gold
join pysuba.proteins on proteins.protein = gold.entity
where left_out is null
{% endmacro %}

{% macro complexes_among(groups) %}
select {{ gene_of("upper(id)") }} as gene, name, is_complex
from {{ groups }} as members
join pysuba.proteins on proteins.protein = members.protein
where is_complex
{% endmacro %}

{% macro given(links) %}
select gene, name, false as is_complex from ({{ links }}) as links
{% endmacro %}

{# One row per protein and group. #}
{% macro all(parts) %}
select distinct protein, name, is_complex
from {{ stacked(parts) }} as members
join pysuba.proteins on {{ gene_of("upper(proteins.id)") }} = members.gene
{% endmacro %}
