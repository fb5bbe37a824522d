{# YᵀX for one source: its features summed over the gold standard's entries, one row per category.
   - source: the name of a source #}
{% set whole = ("::bigint" if source in whole_sources else "") | sql %}
select
    category,
    {% for feature in feature_names[source] %}
    sum(count) filter (feature = {{ feature }}){{ whole }} as {{ feature | identifier }}{{ comma(loop) }}
    {% endfor %}
from {{ counts }}
join {{ categories }} using (category)
where source = {{ source }}
group by category, bit
order by bit
