{# How many entities have each feature, how many of those are labelled, and which categories they are in between them.
   One row per (source, feature). #}
select source, feature, count(*) as entities, count(labels.entity) as labelled, bit_or(labels.categories) as categories
from pysuba.matrix
left join pysuba.labels on labels.entity = matrix.entity
group by source, feature
