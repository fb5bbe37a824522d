{# X beside Y: one source's features and the gold categories, one row per labelled entry.
   - source: the name of a source #}
select
    {{ ids }},
    {% for feature in feature_names[source] %}
    coalesce(max(value) filter (feature = {{ feature }}), 0) as {{ feature | identifier }},
    {% endfor %}
    {% for category in category_names %}
    list_contains(string_split(categories, ','), {{ category }})::integer
        as {{ ("gold_" + category) | identifier }}{{ comma(loop) }}
    {% endfor %}
from {{ gold }}
left join (select * from {{ features }} where source = {{ source }}) using ({{ ids }})
where in_universe
group by {{ ids }}, categories
order by {{ ids }}
