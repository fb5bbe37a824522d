{# How many of each column's cells name a protein of the run. One row. Reads: found(given). #}
select
    {% for column in columns %}
    count(*) filter ({{ column | identifier }}::varchar in (select given from {{ found }})){{ comma(loop) }}
    {% endfor %}
from {{ rows }}
