{# How many entities have each feature, how many of those are labelled, and which categories they are in between them.
   One row per (source, feature), but for `none`, which is slow to count and of no use. #}
with everywhere as (
    select source, feature, count(*) as entities from pysuba.matrix where feature <> 0 group by source, feature
),

labelled as (
    select source, feature, count(*) as labelled, bit_or(labels.categories) as categories
    from pysuba.matrix
    join pysuba.labels on labels.entity = matrix.entity
    where feature <> 0
    group by source, feature
)

select everywhere.source, everywhere.feature, entities, coalesce(labelled, 0) as labelled, categories
from everywhere
left join labelled on labelled.source = everywhere.source and labelled.feature = everywhere.feature
