{# The interaction task: an entity is an unordered pair, and the classes are positive (bit 1) and negative (bit 2). #}

{# The rows of the inputs that make the universe, with the columns of any sources that ride with them. One row each. #}
{% macro listed(inputs, riders) %}
{% for rows in inputs %}
select source, entity, a > b as flipped, {% for column in riders %}{{ column | identifier }}, {% endfor %}left_out
from {{ rows }} as input
{{ union_all(loop) }}
{% endfor %}
{% endmacro %}

{# Those rows, as a riding source's own. #}
{% macro ridden(listed, source, column, role) -%}
    (select {{ source }} as source, entity, true as scored, {{ column | identifier }} as {{ role | identifier }}, left_out
    from {{ listed }} as listed)
{%- endmacro %}

{# What is scored. One row per pair, with each rider's value. `flipped` says that the universe only spells the pair
   with the later id first. #}
{% macro entities(listed, riders) %}
select
    entity,
    {% for number, value in riders.items() %}
    {{ value }} as value_{{ number }},
    {% endfor %}
    bool_and(flipped) as flipped
from {{ listed }} as listed
where left_out is null
group by entity
{% endmacro %}

{# Rows that name a pair, with `scored`: whether it is in the universe. #}
{% macro placed(rows, known_to_be) %}
(
    {% if known_to_be %}
    select *, true as scored from {{ rows }} as input
    {% else %}
    select input.*, entities.entity is not null as scored
    from {{ rows }} as input
    left join pysuba.entities on entities.entity = input.entity
    {% endif %}
)
{% endmacro %}

{# At least those of a source's rows that bear on `entities`. #}
{% macro about(rows, entities) -%}
    (select * from {{ rows }} as input where entity in (select entity from {{ entities }}))
{%- endmacro %}

{# The pairs of `entities` whose two proteins share a complex. It starts from the pairs, so a large complex is cheap. #}
{% macro in_one_complex(complexes, entities) %}
with members as (
    select distinct entity as protein, complex from {{ complexes }} as complexes where left_out is null
)

select distinct entities.entity
from {{ entities }} as entities
join members as one on one.protein = {{ lower_of("entities.entity") }}
join members as other on other.protein = {{ higher_of("entities.entity") }} and other.complex = one.complex
where one.protein <> other.protein
{% endmacro %}

{# A catalogue of complexes, as the rows of a source. #}
{% macro complexes_as_pairs(complexes, source) %}
select {{ source }} as source, entity, true as scored, cast(null as varchar) as left_out
from ({{ in_one_complex(complexes, "pysuba.entities" | sql) }}) as pairs
union all
select source, null, null, left_out from {{ complexes }} as complexes where left_out is not null
{% endmacro %}

{# The gold standard. One row per labelled pair of `entities`. #}
{% macro labels(gold, roles, entities) %}
{% if "label" in roles %}
with labelled as (
    select entity, bit_or(categories) as categories
    from {{ gold }} as gold
    where left_out is null and entity in (select entity from {{ entities }} as entities)
    group by entity
    having bit_or(categories) <> 3
)
{% else %}
with positives as (
    {% if "complex" in roles %}{{ in_one_complex(gold, entities) }}
    {% else %}select distinct entity from {{ gold }} as gold where left_out is null
    {% endif %}
),

labelled as (
    select entities.entity, cast(case when positives.entity is null then 2 else 1 end as bigint) as categories
    from {{ entities }} as entities
    left join positives on positives.entity = entities.entity
    {% if "complex" in roles %}
    where {{ lower_of("entities.entity") }} in (select entity from {{ gold }} as gold where left_out is null)
        and {{ higher_of("entities.entity") }} in (select entity from {{ gold }} as gold where left_out is null)
        and {{ lower_of("entities.entity") }} <> {{ higher_of("entities.entity") }}
    {% endif %}
)
{% endif %}

select entity, categories as mask, categories, true as scored from labelled
{% endmacro %}

{# Why a row of the gold standard labels nothing. One row for each of its rows. #}
{% macro screen_gold(gold, roles) %}
{% if "complex" in roles %}
select source, left_out from {{ gold }} as gold
{% else %}
select
    source,
    coalesce(left_out, case
        when entities.entity is null then 'outside the universe'
        when labels.entity is null then 'labelled both positive and negative'
    end) as left_out
from {{ gold }} as gold
left join pysuba.entities on entities.entity = gold.entity
left join pysuba.labels on labels.entity = gold.entity
{% endif %}
{% endmacro %}

{# A table of entities, with `a` and `b` put in front, as the universe spells them. #}
{% macro named(table, proteins="pysuba.proteins" | sql, has_flipped=false) %}
select a.id as a, b.id as b, unnamed.*
from {{ table }} as unnamed
{% if not has_flipped %}
left join pysuba.entities on entities.entity = unnamed.entity
{% endif %}
left join {{ proteins }} as a
    on a.protein = case when flipped then {{ higher_of("unnamed.entity") }} else {{ lower_of("unnamed.entity") }} end
left join {{ proteins }} as b
    on b.protein = case when flipped then {{ lower_of("unnamed.entity") }} else {{ higher_of("unnamed.entity") }} end
{% endmacro %}

{# A table of entities, with the `family` that must stay in one fold: all pairs between two families of proteins. #}
{% macro in_families(table, families) %}
select members.*, concat(least(a.family, b.family), ' ', greatest(a.family, b.family)) as family
from {{ table }} as members
join {{ families }} as a on a.protein = {{ lower_of("members.entity") }}
join {{ families }} as b on b.protein = {{ higher_of("members.entity") }}
{% endmacro %}

{# The result. One row per pair of the universe. #}
{% macro calls(posteriors, proteins, categories, threshold, ordered) %}
select a, b, p0 as probability{% if threshold %}, p0 >= {{ threshold }} as "call"{% endif %}

from ({{ named(posteriors, proteins, has_flipped=true) }}) as posteriors
{% if ordered %}
order by entity
{% endif %}
{% endmacro %}
