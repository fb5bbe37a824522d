{# Papers that place a protein somewhere. Each distinct (single location, paper) counts in the location's category.
   Reads: rows(entity, mask, categories, paper). #}
{% import "kinds/_shared.sql" as shared %}

{% macro screen(rows, options) %}
{% call shared.in_universe(rows, options, ["mask", "paper"]) %}
        when categories = 0 then 'in no category'
{% endcall %}
{% endmacro %}

{% macro features(evidence, options, gold) %}
with reports as (
    select distinct source, entity, locations.bit as location, paper
    from {{ evidence }} as evidence
    join pysuba.locations on {{ overlaps("evidence.mask", "locations.bit") }}
),

counted as (
    select source, entity, categories.bit as categories, count(*) as amount
    from reports
    join pysuba.categories on {{ overlaps("reports.location", "categories.mask") }}
    group by source, entity, categories.bit
)

{{ shared.tallies() }}
{% endmacro %}

{% macro words(evidence, options) %}
{{ shared.tallies_in_words("reports", evidence, cited=evidence) }}
{% endmacro %}
