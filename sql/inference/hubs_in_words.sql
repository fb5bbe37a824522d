{# The sources' words, with a remark where a pair's busier protein is a hub. One row per (source, entity). #}
{% from "kinds/_shared.sql" import HUB %}
select
    said.source,
    said.entity,
    concat(words, printf('; one is a hub, with %.0f× the usual partners', hubs.value)) as words,
    papers
from {{ stacked(words) }} as said
left join pysuba.matrix as hubs
    on hubs.source = said.source and hubs.entity = said.entity and hubs.feature = {{ HUB }} and hubs.value >= 2
