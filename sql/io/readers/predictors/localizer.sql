{# LOCALIZER's table, less the summary below it. One row per protein. A cell is "-", or "Y (0.877 | 62-130)" for a
   transit peptide, or "Y (KRKR)" for a nuclear signal, which has no probability and so counts as 1. #}
{% from "io/readers/macros.sql" import predictions %}
{% macro probability(cell) -%}
    case when {{ cell }} = '-' then 0 else try_cast(regexp_extract({{ cell }}, '^Y \(([0-9.]+)', 1) as double) end
{%- endmacro %}
with signals as (
    select
        *,
        {{ probability(field.cTP) }} as "cTP",
        {{ probability(field.mTP) }} as "mTP",
        case when {{ field.nuclear }} = '-' then 0e0 when starts_with({{ field.nuclear }}, 'Y') then 1e0 end as nuclear
    from ({{ predictions(cells, field.id) }}) as predictions
    where not regexp_full_match(coalesce({{ field.id }}, ''), '-+')
)

select
    *,
    nullif(concat_ws(',', if("cTP" > 0, 'cTP', null), if("mTP" > 0, 'mTP', null), if(nuclear > 0, 'nucleus', null)), '')
        as location,
    greatest("cTP", "mTP", nuclear) as score,
    case when "cTP" + "mTP" + nuclear is null then 'malformed cell' end as pysuba_left_out
from signals
