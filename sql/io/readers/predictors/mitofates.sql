{# MitoFates' table. One row per protein, which is "Possessing mitochondrial presequence" or has "No" such thing. #}
{% from "io/readers/macros.sql" import predictions %}
select
    *,
    case when lower({{ field.prediction }}) like 'possessing%' then 'mitochondrion' end as location,
    {{ field.probability }} as score,
    {{ field.probability }} as mitochondrion
from ({{ predictions(cells, field.id) }}) as predictions
