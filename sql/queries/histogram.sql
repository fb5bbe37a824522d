{# How the probabilities are spread: one row per bin.
   - bins = 20: how many bins #}
select bin / {{ bins }} as low, (bin + 1) / {{ bins }} as high, count(probability) as entries
from range({{ bins }}) as bins(bin)
left join {{ calls }} on least(floor(probability * {{ bins }}), {{ bins }} - 1) = bin
group by bin
order by bin
