{# The lowest and the highest number in a source's rows, whether they are in `score` or in `values`. One row. #}
select min(score), max(score)
from (select {% if is_wide %}unnest("values") as {% endif %}score from {{ evidence }} as evidence) as scores
