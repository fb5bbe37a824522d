{# One source's naive parameters (frequencies, Poisson rates, or a Beta's alpha and beta), one row per category.
   - source: the name of a source #}
{% set columns = feature_names[source] | reject("in", ["listed", "confidence"]) | list or (["alpha", "beta"] if source_kinds[source] == "score" else []) + ["listed"] %}
select
    category,
    {% for parameter in columns %}
    max(value) filter (parameter = {{ parameter }}) as {{ parameter | identifier }}{% if not loop.last %},{% endif %}

    {% endfor %}
from {{ categories }}
left join (select * from {{ parameters }} where source = {{ source }}) using (category)
group by category, bit
order by bit
