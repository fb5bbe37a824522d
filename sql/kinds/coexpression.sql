{# Co-expressed genes' gold locations: b is scored from a's. For each set of gold locations, each distinct (rank, ave)
   counts once, if the rank is low enough and ave is high enough for any of the neighbour's categories.
   Reads: rows(a, b, rank, ave), gold(entity, mask, categories). #}
{% import "kinds/_shared.sql" as shared %}

{% macro screen(rows, options) %}
with neighbours as (
    select
        entity,
        min(case category
            {% for category, threshold in options.thresholds.items() %}
            when {{ category }} then {{ threshold }}
            {% endfor %}
        end) as min_ave
    from pysuba.labels
    join pysuba.categories on {{ overlaps("labels.categories", "categories.bit") }}
    group by entity
)

select
    source, a, b, "rank", ave,
    case
        when left_out is not null then left_out
        when neighbours.entity is null then 'neighbour has no gold location'
        when a = b then 'self pair'
        when "rank" is null or ave is null then 'no rank or ave'
        when "rank" < 0 or "rank" >= {{ options.max_rank }} then 'rank out of range'
        when not b_scored then 'outside the universe'
        when ave <= min_ave then 'ave too low'
    end as left_out
from {{ rows }} as input
left join neighbours on neighbours.entity = input.a
{% endmacro %}

{% macro features(evidence, options, gold) %}
with neighbours as (
    select distinct source, cast(b as bigint) as entity, gold.mask, gold.categories, "rank", ave
    from {{ evidence }} as evidence
    join {{ gold }} as gold on gold.entity = evidence.a
),

counted as (
    select source, entity, categories, count(*) as amount from neighbours group by source, entity, categories
)

{{ shared.tallies() }}
{% endmacro %}

{% macro words(evidence, options) %}
{{ shared.tallies_in_words("co-expressed with genes in", evidence) }}
{% endmacro %}
