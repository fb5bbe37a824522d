{# The features of labelled entities as one fold sees them: neighbours show training labels only.
   One row per (source, entity, feature). #}
select *
from (
    select * from {{ stored }} as stored where source not in ({{ from_gold }})
    union all
    {{ recounted }}
) as features
where entity in (select entity from pysuba.labels)
