{# Carries a source about another organism over to ours. `links` are the coded rows of its table of orthologues. #}

{# How many of the source's ids are in each column of that table. One row: for `id`, and for `orthologue`.
   It comes before ids are resolved, so it just compares words. #}
{% macro meetings(source, table) %}
{% macro words(input, role) %}
    select {{ gene_of("word") }} as word
    from (
        select unnest(regexp_extract_all(upper(cell), '[A-Z0-9_.-]+', 0)) as word
        from (select distinct {{ role | identifier }} as cell from {{ input.only(role) }} as input) as cells
    ) as words
{% endmacro %}
with given as ({{ words(source, source.ids[0]) }})

select
    {% for role in ("id", "orthologue") %}
    (select count(distinct word) from given where word in ({{ words(table, role) }})){{ comma(loop) }}
    {% endfor %}
{% endmacro %}

{# Coded rows, about our proteins. One row for each orthologue, or pair of them, and one for a row that has none.
   `theirs` is the entity that the row named, and `orthologues` counts all those that the new entity has.
   `original` and `translation` tell apart the rows before and after, with the two ends of a pair in order. #}
{% macro translated(rows, links, ids, others) %}
{% set ends = ids | map("sql") | list %}
{% set given = {"id": "entity" | sql, "a": "a" | sql, "b": "b" | sql} %}
with links as (
    select *, count(*) over (partition by entity) as orthologues
    from (select distinct entity, scored, orthologue from {{ links }} as links where left_out is null) as links
)

select
    input.source,
    input.counted,
    input.entity as theirs,
    {% if "id" in ids %}
    input.entity as original,
    id_link.entity as translation,
    id_link.entity,
    id_link.scored,
    id_link.orthologues,
    {% else %}
    cast(input.a as bigint) * 4294967296 + input.b as original,
    cast(a_link.entity as bigint) * 4294967296 + b_link.entity as translation,
    case when a_link.entity + b_link.entity > 0 then {{ pair("a_link.entity", "b_link.entity") }} end as entity,
    a_link.entity as a,
    b_link.entity as b,
    a_link.scored as a_scored,
    b_link.scored as b_scored,
    a_link.orthologues * b_link.orthologues as orthologues,
    {% endif %}
    {% for column in others %}
    input.{{ column | identifier }},
    {% endfor %}
    coalesce(input.left_out, case
        when {{ ends[0] }}_link.entity is null then 'no orthologue'
        {% if "b" in ids %}
        when a_link.entity = b_link.entity and input.a <> input.b then 'self pair'
        {% endif %}
    end) as left_out
from {{ rows }} as input
{% for end in ends %}
left join links as {{ end }}_link on {{ end }}_link.orthologue = input.{{ given[end] }}
    and input.left_out is null
    {% for other in ends if other != end %}
    and input.{{ other }} in (select orthologue from links)
    {% endfor %}
{% endfor %}
{% endmacro %}

{# Screened rows, in which one translation `stands_for` each original in the summary: one that is used, if any is. #}
{% macro counted_once(screened, columns) %}
select source, counted and stands_for as counted, stands_for, {{ columns | map("identifier") | join(", ") }}, left_out
from (
    select
        *,
        translation is null or translation = first_value(translation) over (
            partition by original order by left_out is not null, translation is null, translation
        ) as stands_for
    from ({{ screened }}) as screened
) as ranked
{% endmacro %}

{# The used rows as the source gave them, each once, for its kind's SELECT. #}
{% macro as_given(used, columns) -%}
    (select theirs as entity{% for column in columns %}, {{ column | identifier }}{% endfor %} from {{ used }} as used where stands_for)
{%- endmacro %}

{# The mean of the orthologues' features. One row per entity and feature.
   Where having no row means 0, the mean is over all the orthologues if that is evidence, and else over those with a row.
   Values are summed as shares of the largest, so that the sum is exact on any scale. #}
{% macro averaged(select, used, source) %}
{% set family, absent, best = source.family, source.absent, "min" if source.keeps_lowest else "max" %}
with features as (
    select entity as theirs, cast(feature as varchar) as feature, {{ best | sql }}(cast(value as double)) as value
    from ({{ select }}) as features
    where feature is not null and not isnan(cast(value as double))
    group by entity, cast(feature as varchar)
),

links as (
    select entity, theirs, orthologues, count(*) over (partition by entity) as with_a_row
    from (select distinct entity, theirs, orthologues from {{ used }} as used) as links
    where theirs in (select theirs from features)
),

shares as (
    select entity, orthologues, with_a_row, feature, value, max(abs(value)) over (partition by entity, feature) as largest
    from links
    join features on features.theirs = links.theirs
)

select
    entity,
    feature,
    {{ exact_sum("case when abs(value) = largest then sign(value) else value / largest end") }} / case
        when {{ family in ("beta", "gaussian") }} or feature in ('listed', 'confidence') then count(*)
        else max({{ "orthologues" | sql if absent == "count" else "with_a_row" | sql }})
    end * max(largest) as value
from shares
group by entity, feature
{% if family == "categorical" and absent == "count" %}
union all
select distinct entity, 'none', 1e0 - 1e0 * with_a_row / orthologues from links where with_a_row < orthologues
{% endif %}
{% endmacro %}
