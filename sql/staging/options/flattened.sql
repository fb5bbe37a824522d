{# How many scores would be tied with a different one, if they were clipped to `low` and `high`. One row. #}
select cast(sum(clipped - commonest) as bigint)
from (
    select sum(repeats) as clipped, max(repeats) as commonest
    from (
        select score, count(*) as repeats
        from {{ evidence }} as evidence
        where score < {{ low }} or score > {{ high }}
        group by score
    ) as scores
    group by score < {{ low }}
) as ends
