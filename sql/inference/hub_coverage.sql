{# The coverage, with that of the hub terms: every pair that a source lists has one. One row per (source, feature). #}
{% from "kinds/_shared.sql" import HUB, LISTED %}
select * from pysuba.coverage
union all
select source, {{ HUB }}, entities, labelled, categories
from pysuba.coverage
where feature = {{ LISTED }} and source in ({{ sources }})
