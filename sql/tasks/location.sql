{# The location task: an entity is a protein, and the classes are categories of locations. #}

{# The rows that list the universe: one per protein, which its spellings have settled already. #}
{% macro universe_rows(tables) %}
select distinct cast(protein as bigint) as entity, false as flipped, false as has_feature
from pysuba.spellings
where scored
{% endmacro %}

{# What is scored. One row per protein. #}
{% macro entities() %}
select entity, flipped from pysuba.universe_rows
{% endmacro %}

{# Whether a coded row is in the universe, or links to a protein that is. #}
{% macro in_universe(roles) %}{% if "id" in roles %}scored{% else %}a_scored or b_scored{% endif %}{% endmacro %}

{# The proteins of the universe. One row each. #}
{% macro proteins() %}
select entity as protein from pysuba.universe_rows
{% endmacro %}

{# At least those of a source's rows that bear on `entities`. #}
{% macro about(rows, entities) %}{{ rows }}{% endmacro %}

{# The gold standard. One row per protein in some category; those outside `entities` serve as neighbours only. #}
{% macro labels(gold, roles, entities) %}
with merged as (
    select
        cast(entity as bigint) as entity,
        cast(bit_or(mask) as bigint) as mask,
        cast(bit_or(categories) as bigint) as categories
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
    counted,
    coalesce(left_out, case
        when gold.categories = 0 then 'in no category'
        when not scored then 'outside the universe, so only a neighbour'
    end) as left_out
from {{ gold }} as gold
{% endmacro %}

{# A table of entities, with `id` put in front. #}
{% macro named(table) %}
select proteins.id, unnamed.*
from {{ table }} as unnamed
join pysuba.proteins on proteins.protein = unnamed.entity
{% endmacro %}

{# A table of entities, with the `family` that must stay in one fold. #}
{% macro in_families(table, families) %}
select members.*, families.family
from {{ table }} as members
join {{ families }} as families on families.protein = members.entity
{% endmacro %}

{# The result. One row per protein of the universe. The likeliest category comes first in `call`. #}
{% macro calls(posteriors, categories, threshold, intervals) %}
select
    id,
    case when informed and probability >= {{ threshold }} then concat_ws(',',
        case likeliest {% for category in categories %}when {{ loop.index0 }} then {{ category }} {% endfor %}end,
        nullif({{ names_of("also_called", categories) }}, '')
    ) end as "call",
    case when informed then probability end as probability,
    {% if intervals %}
    case when informed then low end as low,
    case when informed then high end as high,
    {% endif %}
    {% for category in categories %}
    p{{ loop.index0 }} as {{ category | identifier }}{{ comma(loop) }}
    {% endfor %}
from {{ posteriors }} as posteriors
{% endmacro %}

{# Coded rows of evidence, with their ids and locations spelled out. #}
{% macro shown_rows(rows, locations) %}
select
    source,
    proteins.id,
    partners.id as partner,
    nullif({{ names_of("mask", locations) }}, '') as locations,
    mask, paper, score, weight, "rank", ave, left_out
from {{ rows }} as coded
left join pysuba.proteins on proteins.protein = coded.entity
left join pysuba.proteins as partners on partners.protein = coded.partner
{% endmacro %}
