{# A predictor that says yes or no to each category. Its features are the categories that it says yes to. #}
{% import "kinds/_shared.sql" as shared %}
{% import "kinds/predictor.sql" as predictor %}
{% set screen, words = predictor.screen, predictor.words %}

{% macro features(evidence, options, gold) %}
with calls as (
    {{ predictor.calls(evidence, options) }}
)

select source, entity, categories.bit as feature, 1e0 as value
from calls
join pysuba.categories on {{ overlaps("calls.categories", "categories.bit") }}
union all
select source, entity, {{ shared.LISTED }}, 1e0 from calls
union all
{{ predictor.confidence() }}
{% endmacro %}
