{# The interaction task: an entity is an unordered pair, and the classes are positive (bit 1) and negative (bit 2). #}

{# The rows that list the universe, from the stored rows of the inputs that make it. A pair may have several.
   `flipped` says that the row has the later id first, and `has_feature` that a feature already stands for it. #}
{% macro universe_rows(tables) %}
{% for table, gives_features in tables.items() %}
select entity, flipped, {% if gives_features %}left_out is null{% else %}false{% endif %} as has_feature
from {{ table }} as input
where listed
{{ union_all(loop) }}
{% endfor %}
{% endmacro %}

{# What is scored. One row per pair, which is flipped if every row of the universe has it so. #}
{% macro entities() %}
select entity, bool_and(flipped) as flipped from pysuba.universe_rows group by entity
{% endmacro %}

{# Whether a coded row is in the universe. #}
{% macro in_universe(roles) %}entity in (select entity from pysuba.universe_rows){% endmacro %}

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
select {{ source }} as source, true as counted, entity, cast(null as varchar) as left_out
from ({{ in_one_complex(complexes, "pysuba.universe_rows" | sql) }}) as pairs
union all
select source, counted, null, left_out from {{ complexes }} as complexes where left_out is not null
{% endmacro %}

{# The gold standard. One row per labelled pair of `entities`, in which a pair may repeat. #}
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
    select distinct entities.entity, cast(case when positives.entity is null then 2 else 1 end as bigint) as categories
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
select source, counted, left_out from {{ gold }} as gold
{% else %}
with contested as (
    select entity
    from {{ gold }} as gold
    where left_out is null
    group by entity
    having {% if "label" in roles %}bit_or(categories) = 3{% else %}false{% endif %}

)

select
    source,
    counted,
    coalesce(left_out, case
        when contested.entity is not null then 'labelled both positive and negative'
        when labels.entity is null then 'outside the universe'
    end) as left_out
from {{ gold }} as gold
left join contested on contested.entity = gold.entity
left join pysuba.labels on labels.entity = gold.entity
{% endif %}
{% endmacro %}

{# The proteins of the universe. One row per mention. #}
{% macro proteins() %}
select {{ lower_of("entity") }} as protein from pysuba.universe_rows
union all
select {{ higher_of("entity") }} from pysuba.universe_rows
{% endmacro %}

{# A table of entities, with `a` and `b` put in front, as the universe spells them. #}
{% macro named(table) %}
select a.id as a, b.id as b, unnamed.*
from {{ table }} as unnamed
left join pysuba.entities on entities.entity = unnamed.entity
left join pysuba.proteins as a
    on a.protein = case when flipped then {{ higher_of("unnamed.entity") }} else {{ lower_of("unnamed.entity") }} end
left join pysuba.proteins as b
    on b.protein = case when flipped then {{ lower_of("unnamed.entity") }} else {{ higher_of("unnamed.entity") }} end
{% endmacro %}

{# A table of entities, with the `family` that must stay in one fold: all pairs between two families of proteins.
   Given `aside`, proteins have a `side`, and so does each pair: that of its proteins, or `aside` if theirs differ. #}
{% macro in_families(table, families, aside=none) %}
select
    members.*,
    {% if aside %}
    case when a.side <> b.side then {{ aside }} else coalesce(a.side, b.side) end as side,
    {% endif %}
    concat(least(a.family, b.family), ' ', greatest(a.family, b.family)) as family
from {{ table }} as members
join {{ families }} as a on a.protein = {{ lower_of("members.entity") }}
join {{ families }} as b on b.protein = {{ higher_of("members.entity") }}
{% endmacro %}

{# The result. One row per pair of the universe. #}
{% macro calls(posteriors, categories, threshold, intervals) %}
select a, b, probability{% if threshold %}, probability >= {{ threshold }} as "call"{% endif %}{% if intervals %}, low, high{% endif %}

from {{ posteriors }} as posteriors
{% endmacro %}

{# Coded rows of evidence, with their ids spelled out. #}
{% macro shown_rows(rows, locations) %}
select source, a, b, score, left_out from ({{ named(rows) }}) as coded
{% endmacro %}
