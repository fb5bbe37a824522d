{# SignalP's table. One row per protein. `SP` is the probability of a signal peptide of any type.
   SignalP 5 calls SP(Sec/SPI) what SignalP 6 calls SP. #}
{% from "io/readers/macros.sql" import predictions %}
select
    *,
    regexp_replace({{ field.prediction }}, ' *[(].*', '') as location,
    1 - {{ as_number(field.other, decimal_comma) }} as score,
    1 - {{ as_number(field.other, decimal_comma) }} as "SP"
from ({{ predictions(cells, field.id) }}) as predictions
