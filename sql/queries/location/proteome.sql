{# The proteins of one compartment, the likeliest first.
   - category: the compartment
   - above = 0.5: the least probability #}
select id, {{ category | identifier }} as probability, "call"
from {{ calls }} as calls
where calls.probability is not null and calls.{{ category | identifier }} >= {{ above }}
order by 2 desc, id
