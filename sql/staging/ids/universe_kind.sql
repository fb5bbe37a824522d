{# The commonest kind of id in the universe, and an example. One row. #}
{% from "staging/ids/names.sql" import kind_of %}
with sample as (
    select id from pysuba.spellings where scored order by protein % 97, protein limit 1000
)

select kind, min(id)
from (select id, {{ kind_of("id") }} as kind from sample) as universe
group by kind
order by count(distinct id) desc, kind
limit 1
