{# A table from UniProt's search or id mapping, with each entry's other names gathered. One row per row of the file. #}
{% from "io/readers/macros.sql" import uniprot_names %}
select *, {{ uniprot_names(field) }} from ({{ cells }}) as cells
