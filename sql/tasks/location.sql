{# The location task: an entity is a protein, and the classes are categories of locations. #}

{# Every protein that these inputs mention, for a model with no universe. #}
{% macro mentioned(inputs) %}
(
    {% for rows, ids in inputs %}
    {% for column in (["entity"] if "id" in ids else ids) %}
    select cast({{ column | sql }} as bigint) as entity, left_out from {{ rows }} as input {{ union_all(loop) }}
    {% endfor %}
    {{ union_all(loop) }}
    {% endfor %}
)
{% endmacro %}

{# What is scored. One row per protein. #}
{% macro entities(rows) %}
select distinct entity, false as flipped from {{ rows }} as listed where left_out is null
{% endmacro %}

{# The gold standard. One row per protein in some category; those outside `entities` serve as neighbours only. #}
{% macro labels(gold, roles, entities) %}
with merged as (
    select entity, bit_or(mask) as mask, bit_or(categories) as categories
    from {{ gold }} as gold
    where left_out is null
    group by entity
)

select merged.entity, merged.mask, merged.categories, entities.entity is not null as scored
from merged
left join {{ entities }} as entities on entities.entity = merged.entity
where merged.categories <> 0
{% endmacro %}

{# Why a row of the gold standard labels nothing. One row for each of its rows. #}
{% macro screen_gold(gold, roles) %}
select
    source,
    coalesce(left_out, case
        when gold.categories = 0 then 'in no category'
        when entities.entity is null then 'outside the universe, so only a neighbour'
    end) as left_out
from {{ gold }} as gold
left join pysuba.entities on entities.entity = gold.entity
{% endmacro %}

{# A table of entities, with `id` put in front. #}
{% macro named(table, proteins="pysuba.proteins" | sql) %}
select proteins.id, unnamed.*
from {{ table }} as unnamed
join {{ proteins }} as proteins on proteins.protein = unnamed.entity
{% endmacro %}

{# A table of entities, with the `family` that must stay in one fold. #}
{% macro in_families(table, families) %}
select members.*, families.family
from {{ table }} as members
join {{ families }} as families on families.protein = members.entity
{% endmacro %}

{# The result. One row per protein of the universe. The likeliest category comes first in `call`. #}
{% macro calls(posteriors, proteins, categories, threshold, ordered) %}
select
    id,
    case when informed and probability >= {{ threshold }} then concat_ws(',',
        case likeliest {% for category in categories %}when {{ loop.index0 }} then {{ category }} {% endfor %}end,
        nullif({{ names_of("also_called", categories) }}, '')
    ) end as "call",
    case when informed then probability end as probability,
    {% for category in categories %}
    p{{ loop.index0 }} as {{ category | identifier }}{{ comma(loop) }}
    {% endfor %}
from ({{ named(posteriors, proteins) }}) as posteriors
{% if ordered %}
order by entity
{% endif %}
{% endmacro %}
