{# The scaled scores that Betas are fitted to, one row per score and class. Scores that do not lie in a
   range are scaled from their own lowest to their highest. #}
with labelled as (
    select source, feature, value, categories from pysuba.reference
    union all
    select source, feature, {{ best_value(lowest) }}, categories
    from pysuba.feature_rows
    join pysuba.labels using (entity)
    where scored and feature = 'score' and source not in (select source from pysuba.reference)
    group by source, entity, feature, categories
)

select
    sources.name as source,
    category,
    least(greatest(case
        when lowest < zero or highest - zero > unit then (value - lowest) / (highest - lowest)
        else (value - zero) / unit
    end, {{ margin }}), {{ 1 - margin }}) as value
from labelled
join pysuba.vocabulary on vocabulary.source = labelled.source and vocabulary.feature = labelled.feature and family = 'beta'
join pysuba.sources on sources.number = labelled.source
join pysuba.categories on {{ overlaps("labelled.categories", "categories.bit") }}
