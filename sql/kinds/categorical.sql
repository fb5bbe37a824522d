{# A predictor that gives one answer: a set of categories, or none. Its features are one-hot over those answers. #}
{% import "kinds/predictor.sql" as predictor %}
{% set screen, words = predictor.screen, predictor.words %}

{% macro features(evidence, options, gold) %}
with calls as (
    {{ predictor.calls(evidence) }}
)

{% if options.absent == "ignore" %}
select source, entity, categories as feature, 1e0 as value from calls
{% else %}
select sources.source, entities.entity, coalesce(calls.categories, 0) as feature, 1e0 as value
from pysuba.entities
cross join (select distinct source from calls) as sources
left join calls on calls.source = sources.source and calls.entity = entities.entity
{% endif %}
union all
{{ predictor.listing(options) }}
{% endmacro %}
