{# The same rows in the types that the text writer spells. DuckDB spells the others, such as dates and lists. #}
{% import "io/writers/macros.sql" as cell %}
select
    {% for column in columns %}
    {% if column.type in ("double", "float", "integer", "bigint") %}{{ column.value }}
    {% else %}{{ cell.text(column) }}
    {% endif %}{{ comma(loop) }}
    {% endfor %}
from {{ rows }}
