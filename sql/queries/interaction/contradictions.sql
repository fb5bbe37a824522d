{# Labelled pairs that the result puts in the other class, the surest first.
   - above = 0.5: the least probability of that other class #}
select a, b, gold.categories as gold, probability
from {{ calls }}
join {{ gold }} as gold using (a, b)
where case gold.categories when 'positive' then 1 - probability else probability end >= {{ above }}
order by abs(probability - 0.5) desc, a, b
