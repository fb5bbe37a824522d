{# The pairs above a probability, the likeliest first, with the share of false pairs that the probabilities imply.
   - above = 0.5: the least probability #}
select a, b, probability, avg(1 - probability) over (order by probability desc) as false_discovery_rate
from {{ calls }}
where probability >= {{ above }}
order by probability desc, a, b
