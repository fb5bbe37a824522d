{# The cells of a table, whatever their columns. One row each. #}
select unnest([{% for column in table.columns %}{{ column | identifier }}::varchar{{ comma(loop) }}{% endfor %}]) as id
from {{ table.sql }}
