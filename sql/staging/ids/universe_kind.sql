{# The commonest kind of id in the universe, and an example. One row. #}
{% from "staging/ids/names.sql" import kind_of %}
select kind, min(id)
from (select id, {{ kind_of("id") }} as kind from pysuba.spellings where scored) as universe
group by kind
order by count(distinct id) desc, kind
limit 1
