{# MitoFates' table. One row per protein, which is "Possessing mitochondrial presequence" or has "No" such thing. #}
{% from "io/readers/macros.sql" import predictions %}
select
    *,
    case when lower({{ field.prediction }}) like 'possessing%' then 'mitochondrion' end as location,
    {{ as_number(field.probability, decimal_comma) }} as score,
    {{ as_number(field.probability, decimal_comma) }} as mitochondrion
from ({{ predictions(cells, field.id) }}) as predictions
