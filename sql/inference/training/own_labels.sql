{# The gold standard of a source that has its own, less the entities in `hidden`. One row per entity. #}
select distinct entity, categories, true as scored
from pysuba.reference
where source = {{ source }}
{% if hidden %}
    and not exists (select 1 from {{ hidden }} as hidden where hidden.entity = reference.entity)
{% endif %}
