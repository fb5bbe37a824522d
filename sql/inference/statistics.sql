{# YᵀX and the other sufficient statistics. One row per (source, feature, category, fold), where source −1 gives N.
   Labels that `training` does not hold are in fold −1. Sources in `own` are fitted on pysuba.reference instead, less
   the entities in `hidden`. #}
with folded as (
    select labels.entity, labels.categories, {% if training %}coalesce(training.fold, -1){% else %}-1{% endif %} as fold
    from {{ labels }} as labels
    {% if training %}
    left join {{ training }} as training on training.entity = labels.entity
    {% endif %}
    where labels.scored
),

labelled as (
    select source, feature, value, categories, fold
    from {{ matrix }} as matrix
    join folded on folded.entity = matrix.entity
    where feature >= -1{% if own %} and source not in ({{ own }}){% endif %}

    union all
    select -1, -1, 1e0, categories, fold from folded
    {% if own %}
    union all
    select source, feature, value, categories, -1
    from pysuba.reference
    {% if hidden %}
    where not exists (select 1 from {{ hidden }} as hidden where hidden.entity = reference.entity)
    {% endif %}
    {% endif %}
),

sums as (
    select
        source, feature, categories, fold,
        count(*) as row_count,
        {{ exact_sum("value") }} as total,
        {{ exact_sum("case when value > 0 and value < 1 then ln(value) end") }} as log_total,
        {{ exact_sum("case when value > 0 and value < 1 then ln(1 - value) end") }} as log_rest_total
    from labelled
    group by source, feature, categories, fold
)

select source, feature, categories.bit, fold, row_count, total, coalesce(log_total, 0) as log_total,
    coalesce(log_rest_total, 0) as log_rest_total
from sums
join pysuba.categories on {{ overlaps("sums.categories", "categories.bit") }}
order by source, feature, categories.bit, fold, sums.categories
