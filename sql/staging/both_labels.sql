{# A file of positives and one of negatives, as one table of labelled pairs. One row per row of either. #}
select a, b, {% if "label" in positives.wanted %}case label when 1 then '1' when 2 then '0' end{% else %}'1'{% endif %} as label,
    left_out as {{ left_out | identifier }}
from {{ positives.rows }} as positives
union all
select a, b, '0', left_out from {{ negatives.rows }} as negatives
