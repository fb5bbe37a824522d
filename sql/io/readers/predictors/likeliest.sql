{# DeepLoc's or TargetP's table, with the highest of its locations' probabilities as the score. One row per protein. #}
{% from "io/readers/macros.sql" import predictions %}
select
    *,
    greatest({% for name in field["values"] %}{{ as_number(name | identifier, decimal_comma) }}, {% endfor %}null) as score
from ({{ predictions(cells, field.id) }}) as predictions
