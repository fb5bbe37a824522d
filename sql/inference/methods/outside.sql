{# Whether each protein of a sample is unlabelled, and then each source's share of votes outside the categories, or -1 if
   the source is silent. One row per protein. #}
select
    max(case when labels.entity is null then 1 else 0 end) as unlabelled
    {% for feature in features %}
    , coalesce(max(case when feature = {{ feature.name }} then value end), -1e0)
    {% endfor %}
from {{ sample }} as sample
left join pysuba.labels on labels.entity = sample.entity
left join pysuba.derived_features as shares on shares.entity = sample.entity and shares.source = {{ features[0].source }}
group by sample.entity
order by sample.entity
