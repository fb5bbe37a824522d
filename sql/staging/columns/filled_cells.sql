{# One column's cells, trimmed, with NULL for those that say they have no value. One row each. #}
{% from "staging/blanks.sql" import words as blanks %}
{% set cell %}trim({{ column | identifier }}){% endset %}
select case when lower({{ cell }}) not in ({{ blanks }}) then {{ cell }} end as cell from {{ table }} as given
