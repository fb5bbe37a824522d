{# BioGRID interactions, with the pair and the paper drawn out in front of the file's own columns.
   One row per interaction. Reads: cells, whose columns `field` names. "-" is an empty cell. #}
with cells as ({{ cells }}),

filled as (
    select nullif(columns(*), '-') from cells
)

select
    split_part({{ field[pair[0]] }}, '|', 1) as a,
    split_part({{ field[pair[1]] }}, '|', 1) as b,
    regexp_replace({{ field.get("publication_source") or field.get("pubmed_id") }}::varchar, '(?i)^pubmed:', '') as paper,
    *,
    {% for side in "ab" %}
    {% set taxon = field.get("organism_id_interactor_" + side) or field.get("organism_interactor_" + side) %}
    {% set name = field.get("organism_name_interactor_" + side) %}
    concat({{ taxon }}, '(' || {{ name }} || ')') as pysuba_taxon_{{ side | sql }},
    {% endfor %}
    case
        {% if "genetic" not in include %}
        when lower({{ field.experimental_system_type }}) = 'genetic' then 'genetic interaction'
        {% endif %}
        {% if "nonprotein" not in include %}
        when {{ field.experimental_system }} ilike '%-RNA' then 'not a protein'
        {% endif %}
        when coalesce(lower({{ field.experimental_system_type }}), '') not in ('physical', 'genetic')
            then 'malformed cell'
        when coalesce(a, '') = '' or coalesce(b, '') = '' then {{ "no " + namespace + " identifier" }}
    end as pysuba_left_out
from filled
