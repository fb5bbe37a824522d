{# The cells of a table, whatever their columns, as a list of proteins. One row each. #}
select
    unnest([{% for column in columns %}{{ column | identifier }}::varchar{{ comma(loop) }}{% endfor %}]) as id,
    null::double as weight,
    null::varchar as left_out
from {{ rows }}
