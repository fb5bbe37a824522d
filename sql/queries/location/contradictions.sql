{# Gold proteins whose call names none of their gold categories, the surest first.
   - above = 0: the least probability #}
select calls.id, gold.categories as gold, "call", probability
from {{ calls }} as calls
join {{ gold }} as gold using (id)
where probability >= {{ above }} and not list_has_any(string_split("call", ','), string_split(gold.categories, ','))
order by probability desc, id
