{# How each column of ids spells them. One row per (scan, spelling), where a scan is one of `scans`, by its place.
   This is the only step that reads every row: all the others work on distinct spellings. #}
{% for scan in scans %}
select
    {{ loop.index0 }} as scan,
    {{ scan.role | identifier }} as spelling,
    {% if scan.scored %}bool_or(left_out is null){% else %}false{% endif %} as scored,
    {{ scan.members }} as members
from {{ scan.bound.only(scan.role) }} as input
where {{ scan.role | identifier }} is not null
group by {{ scan.role | identifier }}
{{ union_all(loop) }}
{% endfor %}
