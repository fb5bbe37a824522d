{# How many labelled entities each source speaks of, and the categories that they are in between them.
   One row per source that speaks of any. #}
select source, count(distinct labels.entity) as labelled, bit_or(categories) as categories
from pysuba.feature_rows
join pysuba.labels on labels.entity = feature_rows.entity
where scored
group by source
