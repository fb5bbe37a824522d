{# A table of complexes, with a cell that lists several members split up. One row per member. #}
select
    * exclude ({{ id | identifier }}),
    unnest(str_split_regex(coalesce({{ id | identifier }}, ''), '[;,|]')) as {{ id | identifier }}
from {{ table.sql }} as given
