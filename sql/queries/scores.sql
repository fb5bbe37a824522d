{# The histogram of a score, scaled to [0, 1], in each gold category: what its Betas are fitted to.
   - source: the name of a score source
   - bins = 25: how many bins #}
with binned as (
    select category, least(floor(value * {{ bins }}), {{ bins }} - 1) as bin, count(*) as entries
    from {{ fitted_scores }}
    where source = {{ source }}
    group by all
)

select
    category,
    bin / {{ bins }} as low,
    (bin + 1) / {{ bins }} as high,
    entries,
    entries * {{ bins }} / sum(entries) over (partition by category) as density
from binned
join {{ categories }} using (category)
order by bit, bin
