{# What sources say about each entity, in words. Each family has a macro, which reads features(source, entity, feature,
   value, position) and gives one row per source and entity. `says` is what the kind's template declares. #}
{% macro categorical(features, says) %}
{% set is_answer = "feature not in ('listed', 'confidence', 'none')" | sql %}
select
    source,
    entity,
    concat_ws(' ',
        {{ says or "has" }},
        coalesce(
            {# arg_min puts the first few in order much faster than an ordered string_agg does. #}
            replace(array_to_string(arg_min(feature, position, 64) filter ({{ is_answer }}), ','), ',', ', '),
            {{ none if says == "listed" else "nothing" }}
        ),
        case when count(*) filter ({{ is_answer }}) > 64 then 'and more' end,
        '(score ' || printf('%.2g', max(case when feature = 'confidence' then value end)) || ')'
    ) as words
from {{ features }} as features
group by source, entity
{% endmacro %}
{% set bernoulli = categorical %}

{% macro poisson(features, says) %}
select
    source,
    entity,
    concat_ws(': ', {{ says or none }},
        string_agg(feature || ' ' || printf('%g', round(value, 2)), ', ' order by value desc, position)
    ) as words
from {{ features }} as features
group by source, entity
{% endmacro %}

{# The three highest values. #}
{% macro beta(features, says) %}
select
    source,
    entity,
    concat_ws(': ', {{ says or none }},
        array_to_string(list(feature || printf(' %.4g', value) order by value desc, position)[:3], ', ')
    ) as words
from {{ features }} as features
group by source, entity
{% endmacro %}

{# A few values are given, and more are counted. #}
{% macro gaussian(features, says) %}
select
    source,
    entity,
    concat_ws(': ', {{ says or none }}, case
        when count(*) > 8 then count(*) || ' measurements'
        else array_to_string(arg_min(feature || printf(' %.3g', value), position, 8), ', ')
    end) as words
from {{ features }} as features
group by source, entity
{% endmacro %}

{# Some sources' features, for the entities that `wanted` lets through. #}
{% macro features_of(numbers, table, vocabulary, wanted) -%}
    (select features.source, entity, features.feature, value, position
    from {{ table }} as features
    join {{ vocabulary }} as vocabulary on vocabulary.source = features.source and vocabulary.feature = features.feature
    where features.source in ({{ numbers }}) and {{ wanted }})
{%- endmacro %}

{# The papers behind a source's rows. Those of a link count for a protein whose partner is among the `labels`. #}
{% macro papers(rows, ends, labels) %}
{% for protein, partner in ends %}
select source, {{ protein | identifier }} as entity, paper
from {{ rows }} as evidence
{% if partner %}
where {{ partner | identifier }} in (select entity from {{ labels }})
{% endif %}
{{ union_all(loop) }}
{% endfor %}
{% endmacro %}

{# One row per source and entity: the words, and a list of papers or NULL. #}
{% macro with_papers(words, papers, wanted) %}
select source, entity, words, {% if papers %}papers{% else %}cast(null as varchar[]) as papers{% endif %}

from {{ stacked(words) }} as said
{% if papers %}
left join (
    select source, entity, list_sort(list(distinct paper)) as papers
    from {{ stacked(papers) }} as cited
    where paper is not null and {{ wanted }}
    group by source, entity
) as cited using (source, entity)
{% endif %}
{% endmacro %}
