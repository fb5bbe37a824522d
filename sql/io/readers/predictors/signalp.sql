{# SignalP's table. One row per protein. `SP` is the probability of a signal peptide of any type.
   SignalP 5 calls SP(Sec/SPI) what SignalP 6 calls SP. #}
{% from "io/readers/macros.sql" import predictions %}
{# Text that is no number is passed on, to be refused where any other would be. #}
{% set signal %}coalesce(cast(1 - {{ as_number(field.other, decimal_comma) }} as varchar), {{ field.other }}){% endset %}
select *, regexp_replace({{ field.prediction }}, ' *[(].*', '') as location, {{ signal }} as score, {{ signal }} as "SP"
from ({{ predictions(cells, field.id) }}) as predictions
