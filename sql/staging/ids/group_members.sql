{# The rows of a table of groups, and one more wherever a group's own cell lists ids, as P1;P2 does. #}
select id, {{ column | identifier }}, left_out from {{ rows }} as given
{% if column == "group" %}
union all
select "group", "group", left_out from {{ rows }} as given where regexp_matches("group", '[A-Za-z].*[;,|].*[A-Za-z]')
{% endif %}
