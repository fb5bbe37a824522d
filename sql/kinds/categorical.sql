{# A predictor that gives one answer: a set of categories, or none. Its features are one-hot over those answers. #}
{% import "kinds/_shared.sql" as shared %}
{% import "kinds/predictor.sql" as predictor %}
{% set screen, words = predictor.screen, predictor.words %}

{% macro features(evidence, options, gold) %}
with calls as (
    {{ predictor.calls(evidence, options) }}
)

select source, entity, categories as feature, 1e0 as value from calls
union all
{{ predictor.confidence() }}
{% endmacro %}

{# Most of its features follow from its calls: being listed and, where a missing row is evidence, `none`. #}
{% macro implied(stored, sources, options) %}
with calls as not materialized (
    select source, entity from {{ stored }} as stored where source in ({{ sources }}) and feature >= 0
)

select source, entity, {{ shared.LISTED }} as feature, 1e0 as value from calls
{% if options.absent != "ignore" %}
union all
select sources.source, entities.entity, 0, 1e0
from pysuba.entities
cross join {{ rows_of({"source": "integer"}, sources | batch(1) | list) }} as sources
where not exists (select 1 from calls where calls.source = sources.source and calls.entity = entities.entity)
{% endif %}
{% endmacro %}
