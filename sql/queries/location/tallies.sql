{# Each protein's papers, partners or co-expressed genes in each category, for one source.
   - source: the name of a publications, interactions or coexpression source #}
select
    id,
    {% for category in category_names %}
    coalesce(max(value) filter (feature = {{ category }}), 0){% if source_kinds[source] != "interactions" %}::bigint{% endif %} as {{ category | identifier }}{% if not loop.last %},{% endif %}

    {% endfor %}
from {{ features }}
where source = {{ source }}
group by id
order by id
