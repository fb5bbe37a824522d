{# A second gold standard's rows, coded as the first one's are. One row per row whose ids the run knows. #}
select
    {% if "id" in roles %}id.protein{% else %}{{ pair("a.protein", "b.protein") }}{% endif %} as entity,
    {% if cells %}
    cells.categories as mask,
    cells.categories,
    {% elif "label" in roles %}
    cast(label as bigint) as categories,
    {% elif "complex" in roles %}
    complex,
    {% endif %}
    cast(null as varchar) as left_out
from ({{ rows }}) as given
{% for role in roles if role in ("id", "a", "b") %}
join pysuba.proteins as {{ role | identifier }} on {{ role | identifier }}.id = given.{{ role | identifier }}
{% endfor %}
{% if cells %}
join {{ cells }} as cells on cells.cell = given.location
{% elif "label" in roles %}
where label is not null
{% endif %}
