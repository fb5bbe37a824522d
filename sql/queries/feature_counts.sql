{# How many entries of the universe have each of a source's features.
   - source: the name of a source #}
select feature, count(*) as entries
from {{ features }}
where source = {{ source }} and feature in ({{ feature_names[source] }})
group by feature
order by entries desc, feature
