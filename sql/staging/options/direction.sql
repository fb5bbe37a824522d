{# Whether a source's higher scores go with positive labels (above 0) or with negative ones (below 0). One row.
   This is Mann and Whitney's count, so it depends only on the order of the scores. #}
with tallies as (
    select score, count(case when categories = 1 then 1 end) as positives, count(case when categories = 2 then 1 end) as negatives
    from {{ evidence }} as evidence
    join pysuba.labels on labels.entity = evidence.entity
    group by score
)

select sum(positives * negatives_so_far - negatives * positives_so_far)
from (
    select
        positives,
        negatives,
        sum(positives) over (order by score) as positives_so_far,
        sum(negatives) over (order by score) as negatives_so_far
    from tallies
) as running
