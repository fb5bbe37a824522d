{# How some sources' features lie against labels(entity, categories). One row per source, feature, set of categories
   and level, with its entities and the range of their values. A call's value is the predictor's own score, if any.
   A level is a value that a copied label might be given, and all other values share the level NULL. #}
with labelled as not materialized (
    select * from pysuba.feature_rows where source in ({{ sources }}) and entity in (select entity from {{ labels }} as labels)
),

x as {% if wide %}not materialized {% endif %}(
    select features.*, categories
    from ({{ without_repeats("labelled", [], wide) }}) as features
    join {{ labels }} as labels on labels.entity = features.entity
),

valued as (
    select x.source, x.feature, x.categories,
        {% if with_scores %}
        coalesce(scores.feature, x.feature) as measure, coalesce(scores.value, x.value) as value
    from x
    left join x as scores on scores.source = x.source and scores.entity = x.entity and scores.feature = 'confidence'
    where x.feature <> 'confidence'
        {% else %}
        feature as measure, value
    from x
        {% endif %}
)

select
    valued.source,
    valued.feature,
    categories,
    case when value in (lowest, highest, 0, 1, 100) then value end as level,
    count(*),
    min(value),
    max(value)
from valued
join pysuba.vocabulary on vocabulary.source = valued.source and vocabulary.feature = valued.measure
group by 1, 2, 3, 4
