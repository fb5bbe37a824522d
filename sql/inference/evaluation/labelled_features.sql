{# The rows of features that are about labelled entities, less those of the sources in `but`. #}
select *
from {{ rows }} as features
where entity in (select entity from pysuba.labels){% if but %} and source not in ({{ but }}){% endif %}
