{# Rows from a JSON array of arrays. One row each. #}
select
    {% for name, type in columns.items() %}
    cast(cells[{{ loop.index }}] as {{ type | sql }}) as {{ name | identifier }}{{ comma(loop) }}
    {% endfor %}
from (select unnest(from_json({{ rows }}, '[["varchar"]]')) as cells)
