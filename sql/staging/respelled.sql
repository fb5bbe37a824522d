{# A list that a user gave, with each known id as the run spells it. One row per row that has its ids. #}
with listed as (
    select * from {{ rows }} as listed where left_out is null
)

select
    {% for role in ids | map("sql") %}
    coalesce(found_{{ role }}.id, trim(listed.{{ role }})) as {{ role }}{{ comma(loop) }}
    {% endfor %}
    {% for role in others %}
    , {% if role == "weight" %}nullif(weight, 'nan'::double) as {% endif %}{{ role | identifier }}
    {% endfor %}
from listed
{% for role in ids %}
{% set given %}(select {{ role | sql }} as id from listed){% endset %}
left join (
    {% with ids = given %}{% include "staging/checks/find.sql" %}{% endwith %}

) as found_{{ role | sql }} on found_{{ role | sql }}.given = listed.{{ role | sql }}
{% endfor %}
where {% for role in ids %}trim(listed.{{ role | sql }}) <> ''{% if not loop.last %} and {% endif %}{% endfor %}

order by all
