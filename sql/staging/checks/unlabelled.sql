{# The entities of the universe that have no label. One row each. #}
select entity, cast(0 as bigint) as categories
from pysuba.entities
where entity not in (select entity from pysuba.labels)
