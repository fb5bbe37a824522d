{# A score as it was given, for each labelled entry. One row per entry and gold category.
   - number: the source's number
   - sign: 1 if an entry's highest score is its best, and -1 if its lowest is #}
select category, {{ sign }} * max({{ sign }} * value) as score
from pysuba.feature_rows
join pysuba.labels using (entity)
join pysuba.categories on {{ overlaps("labels.categories", "categories.bit") }}
where source = {{ number }} and scored and feature = 'score'
group by entity, category
