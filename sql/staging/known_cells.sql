{# How many of each column's cells are ids that the run knows, isoforms apart. One row. #}
with known as (
    select distinct {{ gene_of("upper(trim(spelling))") }} as gene from pysuba.spellings
)

select
    {% for column in table.columns %}
    {% set cell %}upper(trim({{ column | identifier }}::varchar)){% endset %}
    count(*) filter ({{ gene_of(cell) }} in (from known)){{ comma(loop) }}
    {% endfor %}
from {{ table.sql }}
