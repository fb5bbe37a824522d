{# The ids that could mean several proteins. One row each. Reads: mentions(spelling). #}
select distinct id
from pysuba.spellings
where problem is not null and spelling in (select spelling from ({{ mentions }}) as mentions)
order by id
