{# One source's naive parameters (frequencies, Poisson rates, or a Beta's alpha and beta), one row per category.
   - source: the name of a source #}
{% set columns = (["alpha", "beta"] if source_kinds[source] == "score" else []) + feature_names[source] %}
select
    category,
    {% for parameter in columns %}
    max(value) filter (parameter = {{ parameter }}) as {{ parameter | identifier }}{{ comma(loop) }}
    {% endfor %}
from {{ categories }}
left join (select * from {{ parameters }} where source = {{ source }}) using (category)
group by category, bit
order by bit
