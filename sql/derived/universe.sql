{# The universe's distinct pairs, the networks that hold them all, and those that hold any other link. One row. #}
select
    count(case when in_universe then 1 end),
    bit_and(case when in_universe then networks end),
    bit_or(case when not in_universe then networks end)
from (select networks, {{ overlaps("networks", universe | string) }} as in_universe from {{ links }} as links) as links
