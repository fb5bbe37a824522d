{# A score. The value of being listed is x: the highest score, scaled to [0, 1] and kept off the ends, where a Beta's
   density may be infinite. Fitting and scoring both read x from here. Reads: rows(entity, score). #}
{% import "kinds/_shared.sql" as shared %}

{% macro unusable(options) %}
{% set low, high = options.range %}
        when score is null then 'no score'
        when not score between {{ low }} and {{ high }} then error(concat(
            {{ shared.name(options) }}, ' has the score ', score,
            {{ ", outside its range of %g to %g. " % (low, high) }},
            'State the scale of its scores in the model file, such as range = [0, 1000].'
        ))
{% endmacro %}

{% macro screen(rows, options) %}
{% call shared.in_universe(rows, options, ["score"]) %}{{ unusable(options) }}{% endcall %}
{% endmacro %}

{% macro scaled(score, options) -%}
    {% set low, high = options.range %}
    least(greatest(({{ score | sql }} - {{ low }}) / {{ high - low }}, 1e-3), 999e-3)
{%- endmacro %}

{# x, as an aggregate over an entity's rows. It is NULL if none has a score. #}
{% macro value(score, options) -%}
    case when max({{ score | sql }}) is not null then {{ scaled("max(%s)" % score, options) }} end
{%- endmacro %}

{% macro features(evidence, options, gold=none) %}
select source, entity, {{ shared.LISTED }} as feature, {{ value("score", options) }} as value
from {{ evidence }} as evidence
group by source, entity
{% endmacro %}

{% macro words(evidence, options) %}
select source, entity, printf('score %.4g', max(score)) as words, null as papers
from {{ evidence }}
group by source, entity
{% endmacro %}

{# The rest serves a source that is fitted on labels of its own: on all its rows, in the universe or not. #}
{% macro usable(rows, options) -%}
    (
        select *
        from {{ rows }} as input
        where case when left_out is not null then left_out {{ unusable(options) }} end is null
    )
{%- endmacro %}

{% macro all_features(rows, options) %}
{{ features(usable(rows, options), options) }}
{% endmacro %}

{% macro from_gold(features, labels) %}
select source, features.entity, feature, value, labels.categories
from {{ features }} as features
join ({{ labels }}) as labels on labels.entity = features.entity
{% endmacro %}

{% macro from_samples(samples, options, source) %}
select
    {{ source }} as source,
    cast(null as bigint) as entity,
    {{ shared.LISTED }} as feature,
    {{ scaled("score", options) }} as value,
    categories
from {{ usable(samples, options) }} as samples
{% endmacro %}
