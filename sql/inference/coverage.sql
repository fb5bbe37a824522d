{# The size of the universe, then for each source how many of its entities it speaks of, and in how many rows. One row. #}
select
    count(*)
    {% for number in sources %}
    , count(nullif(rows_{{ number }}, 0)), cast(sum(rows_{{ number }}) as bigint)
    {% endfor %}
from {{ posteriors }} as posteriors
