{# How many entries are silent (no source speaks of them), and how many are likely or confident. One row. #}
select
    count(*) filter (probability is null) as silent,
    count(*) filter (probability >= 0.5) as likely,
    count(*) filter (probability >= {{ confident }}) as confident
from {{ calls }}
