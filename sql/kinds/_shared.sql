{# A kind's template has three macros. Each serves all the sources of that kind that have the same options.

   screen(rows, options)               the rows as they are kept, with the reason why any is left out
   features(evidence, options, gold)   (source, entity, feature, value), from the rows that are used. A feature is a
                                       mask of categories, or LISTED, which an entity has if the source speaks of it
   words(evidence, options)            (source, entity, words, papers): the same evidence, for people to read

   A kind may leave features out that follow from the others, and give them as implied(stored, sources, options).
   This file holds the steps that kinds share. #}
{% set LISTED = -1 %}
{% set CONFIDENCE = -2 %}
{% set HUB = -3 %}

{# The row's source, as an error names it. #}
{% macro name(options) -%}
    case source {% for number, name in options.names.items() %}when {{ number }} then {{ name }} {% endfor %}end
{%- endmacro %}

{# Keeps `columns`. The caller's `when` clauses give the kind's own reasons. #}
{% macro in_universe(rows, options, columns=[]) %}
select
    source,
    entity,
    {% for column in columns %}{{ column | identifier }}, {% endfor %}

    case
        when left_out is not null then left_out
        {% if caller is defined %}{{ caller() }}{% endif %}
        when not scored then 'outside the universe'
    end as left_out
from {{ rows }} as input
{% endmacro %}

{# Features from counted(source, entity, categories, amount): each amount counts in each of its categories. #}
{% macro tallies() %}
select source, entity, categories.bit as feature, {{ exact_sum("amount") }} as value
from counted
join pysuba.categories on {{ overlaps("counted.categories", "categories.bit") }}
group by source, entity, categories.bit
union all
select distinct source, entity, {{ LISTED }}, 1e0 from counted
{% endmacro %}

{# Words from tallied features, such as "papers: plastid 3, cytosol 1". cited(source, entity, paper) names papers. #}
{% macro tallies_in_words(counted, evidence, cited=none) %}
with tallied as (
    select
        source,
        entity,
        string_agg(category || ' ' || printf('%g', round(value, 2)), ', ' order by value desc, bit) as words
    from pysuba.matrix
    join pysuba.categories on categories.bit = matrix.feature
    where source in (select source from {{ evidence }})
    group by source, entity
)

select source, entity, {{ counted + ": " }} || words as words,
{% if cited %}
    papers
from tallied
left join (
    select source, entity, string_agg(distinct paper, ',' order by paper) as papers from ({{ cited }}) group by all
) using (source, entity)
{% else %}
    null as papers
from tallied
{% endif %}
{% endmacro %}
