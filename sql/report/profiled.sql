{# The scored proteins that a source measures. One row each, with its likeliest call and its gold categories' mask.
   - feature_rows: the source's features #}
select
    entity,
    id,
    coalesce(split_part("call", ',', 1), '') as "call",
    coalesce(probability, 0) as probability,
    coalesce(labels.categories, 0) as gold
from {{ calls }} as calls
join pysuba.proteins using (id)
join (select distinct entity from {{ feature_rows }}) as measured on entity = protein
left join pysuba.labels using (entity)
