{# One source's naive parameters (frequencies, Poisson rates, Betas, or means and variances), one row per category.
   - source: the name of a source #}
{% set shapes = {"beta": ("alpha", "beta"), "gaussian": ("mean", "variance")}.get(source_families[source], ()) %}
{% macro column(parameter) %}, max(value) filter (parameter = {{ parameter }}) as {{ parameter | identifier }}{% endmacro %}
select
    category
    {% for feature in feature_names[source] %}
    {% for shape in shapes %}
    {{ column(shape if feature == "listed" else shape + " of " + feature) }}
    {% endfor %}
    {% endfor %}
    {% for feature in (["listed"] if shapes else feature_names[source]) %}
    {{ column(feature) }}
    {% endfor %}
from {{ categories }}
left join (select * from {{ parameters }} where source = {{ source }}) using (category)
group by category, bit
order by bit
