{# Being listed, which is the only feature. Reads: rows(entity). #}
{% import "kinds/_shared.sql" as shared %}

{% macro screen(rows, options) %}
{{ shared.in_universe(rows, options) }}
{% endmacro %}

{% macro features(evidence, options, gold) %}
select distinct source, entity, {{ shared.LISTED }} as feature, 1e0 as value from {{ evidence }} as evidence
{% endmacro %}

{% macro words(evidence, options) %}
select distinct source, entity, 'listed' as words, null as papers from {{ evidence }}
{% endmacro %}
