{# A table of complexes, with a cell that lists several members split up. One row per member. #}
select
    {% for column in table.columns if column != id %}{{ column | identifier }}, {% endfor %}
    {% if table.left_out %}{{ table.left_out | identifier }}, {% endif %}
    unnest(str_split_regex(coalesce({{ id | identifier }}, ''), '[;,|]')) as {{ id | identifier }}
from {{ table.sql }} as given
