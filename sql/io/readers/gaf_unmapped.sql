{# The GO terms of otherwise usable annotations that lie in no location, commonest first, with their rows. #}
select concat_ws(' ', go_id, term) as label, count(*) as annotations
from {{ table }}
where pysuba_left_out = 'unmapped GO term'
group by label
order by annotations desc, label
