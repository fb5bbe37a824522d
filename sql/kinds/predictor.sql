{# What categorical and multilabel predictors share. Reads: rows(entity, mask, categories, score). #}
{% import "kinds/_shared.sql" as shared %}

{% macro screen(rows, options) %}
{{ shared.in_universe(rows, options, ["mask", "categories", "score"]) }}
{% endmacro %}

{# One row per (source, protein): all its rows together. Where a missing row is evidence, a row that calls nothing
   says the same, and so counts as missing. #}
{% macro calls(evidence, options) %}
select source, entity, bit_or(categories) as categories, max(case when categories <> 0 then score end) as score
from {{ evidence }} as evidence
{% if options.absent != "ignore" %}
where categories <> 0
{% endif %}
group by source, entity
{% endmacro %}

{# A predictor's own score, as a feature. Reads: calls. #}
{% macro confidence() %}
select source, entity, {{ shared.CONFIDENCE }}, score from calls where abs(score) < 1e12
{% endmacro %}

{# The sources of which two different calls share a category. #}
{% macro overlapping(evidence) %}
with called as (
    select distinct source, categories from ({{ calls(evidence, {"absent": "count"}) }}) as calls
)

select distinct source
from called
join pysuba.categories on {{ overlaps("called.categories", "categories.bit") }}
group by source, categories.bit
having count(*) > 1
{% endmacro %}

{% macro words(evidence, options) %}
select
    source,
    entity,
    concat(
        'calls ', coalesce(string_agg(category, ', ' order by bit), 'nothing'),
        ' (score ' || printf('%.2g', score) || ')'
    ) as words,
    null as papers
from ({{ calls(evidence, options) }}) as calls
left join pysuba.categories on {{ overlaps("calls.categories", "categories.bit") }}
group by source, entity, score
{% endmacro %}
