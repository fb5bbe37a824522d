{# A score as it was given, for each labelled entry. One row per entry and gold category.
   - number: the source's number
   - lowest: the numbers of the sources whose lowest score is their best #}
select category, {{ best_value(lowest) }} as score
from pysuba.feature_rows
join pysuba.labels using (entity)
join pysuba.categories on {{ overlaps("labels.categories", "categories.bit") }}
where source = {{ number }} and scored and feature = 'score'
group by source, entity, category
