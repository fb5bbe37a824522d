{# The flows of a Sankey diagram, from each of a source's features to each gold category.
   - source: the name of a source #}
select feature, category, count as weight
from {{ counts }}
join {{ categories }} using (category)
where source = {{ source }} and feature in ({{ feature_names[source] }}) and count > 0
order by feature, bit
