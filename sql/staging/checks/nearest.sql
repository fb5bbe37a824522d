{# The scored proteins whose ids are most like this one. #}
select id
from pysuba.proteins
where protein in (
    {% if task == "location" %}select entity from pysuba.entities
    {% else %}select unnest([{{ lower_of("entity") }}, {{ higher_of("entity") }}]) from pysuba.entities
    {% endif %}
)
order by jaro_winkler_similarity(upper(id), upper(trim({{ id }}))) desc, id
limit 3
