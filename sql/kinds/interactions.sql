{# Partners' gold locations. For each set of gold locations, each distinct paper that links the protein to a partner
   with that set counts once, or by its weight. A link with no paper counts once for each partner.
   Reads: rows(a, b, paper, weight), gold(entity, mask, categories). #}
{% import "kinds/_shared.sql" as shared %}

{% macro screen(rows, options) %}
select
    source, a, b, paper, weight,
    case
        when left_out is not null then left_out
        when not weight between 0 and 1e6 then error(concat(
            {{ shared.name(options) }}, ' has the weight ', weight,
            '. Give weights from 0 to a million, or rename the weight column.'
        ))
        when a = b then 'self pair'
        when b_scored and gold_a.entity is not null then null
        {% if not options.directed %}
        when a_scored and gold_b.entity is not null then null
        when a_scored then 'partner has no gold location'
        {% endif %}
        when b_scored then 'partner has no gold location'
        else 'outside the universe'
    end as left_out
from {{ rows }} as input
left join pysuba.labels as gold_a on gold_a.entity = input.a
left join pysuba.labels as gold_b on gold_b.entity = input.b
{% endmacro %}

{# One row per link from a protein of the universe to a partner with a gold location. #}
{% macro links(evidence, options, gold) %}
select source, entities.entity, partner, gold.mask, gold.categories, paper, weight
from (
    select source, b as protein, a as partner, paper, weight from {{ evidence }} as evidence
    {% if not options.directed %}
    union all
    select source, a, b, paper, weight from {{ evidence }} as evidence
    {% endif %}
) as links
join pysuba.entities on entities.entity = links.protein
join {{ gold }} as gold on gold.entity = links.partner
{% endmacro %}

{% macro features(evidence, options, gold) %}
with counted as (
    select source, entity, categories, max(coalesce(weight, 1)) as amount
    from ({{ links(evidence, options, gold) }}) as links
    group by source, entity, mask, categories, paper, case when paper is null then partner end
)

{{ shared.tallies() }}
{% endmacro %}

{% macro words(evidence, options) %}
{{ shared.tallies_in_words("links to partners in", evidence, cited=links(evidence, options, "pysuba.labels" | sql)) }}
{% endmacro %}
