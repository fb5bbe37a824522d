{# HGNC's genes. One row per row of the file. #}
select
    *,
    case when lower({{ field.get("status", "") }}) like '%withdrawn' then 'withdrawn symbol' end as pysuba_left_out
from ({{ cells }}) as cells
