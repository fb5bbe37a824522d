{# The catalogue's `flows` for all the sources at once. One row per (source, feature, category). #}
select source, feature, category, count as weight
from {{ counts }}
where count > 0 and case source
    {% for source, names in feature_names.items() %}
    when {{ source }} then feature in ({{ names }})
    {% endfor %}
end
order by all
