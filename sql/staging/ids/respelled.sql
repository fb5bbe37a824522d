{# A list that a user gave, with each known id as the run spells it. One row per protein of each row that has its
   ids. The proteins of a group share its weight. Reads: rows, and found(given, id). #}
{% import "staging/ids/patterns.sql" as patterns %}
with found as (
    select given, id, count(*) over (partition by given) as proteins from {{ found }} as found
)

select
    {% for role in ids | map("sql") %}
    coalesce(found_{{ role }}.id, trim(listed.{{ role }})) as {{ role }}{{ comma(loop) }}
    {% endfor %}
    {% for role in others %}
    {% if role == "weight" %}, nullif(weight, cast('nan' as double)) / coalesce(found_id.proteins, 1) as weight
    {% else %}, {{ role | identifier }}
    {% endif %}
    {% endfor %}
from {{ rows }} as listed
{% for role in ids | map("sql") %}
left join found as found_{{ role }} on found_{{ role }}.given = listed.{{ role }}
{% endfor %}
where left_out is null
    {% for role in ids | map("sql") %}
    and trim(listed.{{ role }}) <> '' and not regexp_matches(listed.{{ role }}, {{ patterns.total }})
    {% endfor %}
order by all
