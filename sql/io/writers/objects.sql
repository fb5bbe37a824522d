{# Each row of `result` spelled as a JSON object. #}
{% import "io/writers/macros.sql" as cell %}
select cast(json_object(
    {% for column in columns %}
    {{ column.name }}, {{ cell.finite(column) }}{{ comma(loop) }}
    {% endfor %}
) as varchar)
from result
