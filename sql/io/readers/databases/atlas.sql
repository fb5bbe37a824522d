{# The Human Protein Atlas, with its main and additional locations in one cell. One row per gene.
   Secretion is predicted and not seen, so a gold standard goes without it. #}
select
    *,
    nullif(concat_ws(';', {{ field.main }}, {{ field.get("additional") }}, {{ none if gold else field.get("secreted") }}), '')
        as location,
    case when {{ not uncertain }} and lower({{ field.reliability }}) = 'uncertain' then 'uncertain reliability' end
        as pysuba_left_out
from ({{ cells }}) as cells
