{# The scaled scores that Betas are fitted to, one row per score and class. #}
with labelled as (
    select source, value, categories from pysuba.reference
    union all
    select source, value, categories
    from pysuba.matrix
    join pysuba.labels using (entity)
    where source not in (select source from pysuba.reference)
)

select sources.name as source, category, value
from labelled
join pysuba.sources on sources.number = labelled.source and kind = 'score'
join pysuba.categories on {{ overlaps("labelled.categories", "categories.bit") }}
