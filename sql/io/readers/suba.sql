{# One part of a SUBA export. Reads: export(id, cell).
   A predictor has one row per protein. An experiment has one row per entry of a packed cell, which is
   location:paper for publications, and partner:location:paper for interactions, joined by ";". #}
{% if kind == "predictor" %}
select {{ id }} as id, {{ cell }} as location from {{ export }}
{% else %}
with entries as (
    select {{ id }} as protein, trim(unnest(string_split({{ cell }}, ';'))) as pysuba_entry from {{ export }}
),

parsed as (
    select
        *,
        regexp_extract(
            pysuba_entry,
            {% if kind == "publications" %}
            '^([A-Za-z][A-Za-z ,-]*):(.*)$', {# a paper may be "in house", or ISI:000171689200003 #}
            {% else %}
            '^([^:\s]+) *:(?:[A-Za-z ]{2,},?)*:(.*)$',
            {% endif %}
            ['subject', 'paper']
        ) as fields
    from entries
    where pysuba_entry <> ''
)

select
    protein as {% if kind == "publications" %}id{% else %}a{% endif %},
    nullif(trim(fields.subject), '') as {% if kind == "publications" %}location{% else %}b{% endif %},
    nullif(trim(fields.paper), '') as paper,
    case when fields.subject = '' then 'malformed cell' end as pysuba_left_out,
    pysuba_entry
from parsed
{% endif %}
