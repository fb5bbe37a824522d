{# The summary for reading: each measure beside half the width of its interval. #}
select
    model
    {% for measure in measures %}
    {% set value, low, high = [measure, measure + "_low", measure + "_high"] | map("identifier") %}
    , printf('%.3f ±%.3f', {{ value }}, greatest({{ high }} - {{ value }}, {{ value }} - {{ low }})) as {{ value }}
    {% endfor %}
from {{ summary }}
