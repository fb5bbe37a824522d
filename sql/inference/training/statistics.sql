{# YᵀX and the other sums that the families are estimated from. One row per feature, class and fold.
   Reads: labels(entity, class, weight, fold), feature_rows(source, entity, feature, value). #}
{% set families = vocabulary.features.values() | map("first") | map(attribute="family") | list %}
with labels as (
    select * from {{ labels }} as labels
),

labelled as {% if wide %}not materialized {% endif %}(
    select source, entity, feature, value
    from {{ feature_rows }} as features
    where source in ({{ sources }}) and entity in (select entity from labels)
),

x as (
    {{ without_repeats("(select * from labelled where feature <> 'listed')", lowest, wide) }}
    union all
    select distinct source, entity, 'listed', 1e0 from labelled
),

scaled as (
    select
        entity,
        position,
        magnitude,
        (value - zero) / unit / magnitude as value,
        case when family = 'beta' then least(greatest((value - zero) / unit, {{ margin }}), {{ 1 - margin }}) end as share
    from x
    join {{ vocabulary.table }} as vocabulary on vocabulary.source = x.source and vocabulary.feature = x.feature
)

select
    position,
    class,
    fold,
    {{ exact_sum("weight") }} as row_count,
    {{ exact_sum("weight * value") }} * magnitude as total,
    {% for term in ("ln(share)", "ln(1 - share)") %}
    {% if "beta" in families %}coalesce({{ exact_sum("weight * " + term) }}, 0){% else %}0{% endif %},
    {% endfor %}
    {% if "gaussian" in families %}{{ exact_sum("weight * value * value") }} * magnitude * magnitude{% else %}0{% endif %}

from scaled
join labels on labels.entity = scaled.entity
group by position, magnitude, class, fold
