{# SAINT's scores. One row per (bait, prey). A prey has an accession and a gene name, and baits go by whichever the
   experimenter chose, so `b` is the one among which more of the baits turn up. #}
with cells as ({{ cells }})

{% if "gene" in field %}
{% macro baits_among(column) -%}
    (select count(distinct upper({{ column }})) from cells where upper({{ column }}) in (select upper({{ field.a }}) from cells))
{%- endmacro %}
select
    *,
    case
        when {{ baits_among(field.gene) }} > {{ baits_among(field.prey) }} then {{ field.gene }}
        else {{ field.prey }}
    end as b
{% else %}
select *, {{ field.prey }} as b
{% endif %}
from cells
