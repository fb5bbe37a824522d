{# YᵀX for one source: its features summed over the gold standard's entries, one row per category.
   - source: the name of a source #}
{% set columns = feature_names[source] | reject("in", ["listed", "confidence"]) | list or ["listed"] %}
select
    category,
    {% for feature in columns %}
    sum(count) filter (feature = {{ feature }}){% if source_kinds[source] != "interactions" %}::bigint{% endif %} as {{ feature | identifier }}{% if not loop.last %},{% endif %}

    {% endfor %}
from {{ counts }}
join {{ categories }} using (category)
where source = {{ source }}
group by category, bit
order by bit
