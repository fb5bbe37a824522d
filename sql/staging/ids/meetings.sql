{# For each of `scans`, how many of its proteins another scan saw too. One row. #}
{% import "staging/ids/seen.sql" as seen %}
with proteins as (
    select block, bit_or(scans) as scans, count(*) over (partition by protein) as blocks
    from pysuba.mentions
    join pysuba.spellings on spellings.spelling = mentions.spelling
    group by block, protein
)

select
    {% for scan in scans %}
    count(case when {{ seen.seen_by([scan]) }} and (blocks > 1 or scans <> {{ scan.bit }}) then 1 end){{ comma(loop) }}
    {% endfor %}
from proteins
