{# Whether a predictor's rows are no calls, but a table of scores: most proteins have most of its locations, with
   scores that differ. One row. #}
with proteins as (
    select count(distinct mask) as locations, min(score) < max(score) as scores_differ
    from {{ evidence }} as evidence
    where score is not null and mask <> 0
    group by entity
),

named as (
    select count(distinct mask) as in_all from {{ evidence }} as evidence where mask <> 0
)

select 2 * count(case when locations > 1 and 2 * locations > in_all and scores_differ then 1 end) > count(*)
from proteins
cross join named
