{# Each cell of `result` spelled for people: six significant digits, and no control characters. #}
{% import "io/writers/macros.sql" as cell %}
select
{% for column in columns %}
coalesce(
    {% if column.kind == "real" %}
    printf(case when abs({{ column.value }}) between 1e5 and 1e15 then '%.0f' else '%.6g' end, {{ column.value }}::double),
    {% elif column.kind == "text" %}
    case when regexp_matches({{ cell.text(column) }}, '\p{Cc}')
        then regexp_replace(regexp_replace({{ cell.text(column) }}, '[\t\r\n]+', ' ', 'g'), '\p{Cc}', '?', 'g')
        else {{ cell.text(column) }}
    end,
    {% else %}
    {{ cell.text(column) }},
    {% endif %}
    ''
),
{% endfor %}
from result
