{# Each protein's papers, partners or co-expressed genes in each category, for one source.
   - source: the name of a publications, interactions or coexpression source #}
{% set whole = ("::bigint" if source in whole_sources else "") | sql %}
select
    id,
    {% for category in category_names %}
    coalesce(max(value) filter (feature = {{ category }}), 0){{ whole }} as {{ category | identifier }}{{ comma(loop) }}
    {% endfor %}
from {{ features }}
where source = {{ source }}
group by id
order by id
