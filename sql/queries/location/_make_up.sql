{# A list's true make-up. One row per category. Reads: listed(id, weight).
   Each probability was computed with the run's prior, but the list has a prior of its own: its make-up. So put the
   estimate in the prior's place, average the new probabilities, and repeat (EM). Two imaginary proteins, half at the
   run's prior and half spread evenly, keep a short list from an extreme answer.
   The 90% intervals are 1.8 standard errors either way, not 1.645, since the probabilities have errors too. #}
{% set rounds, imaginary, z = 60, 2, 1.8 %}

{% macro make_up(calls, prior, categories) %}
with recursive evidence as materialized (
    select id, coalesce(weight, 0) as weight, category, chance / prior as likelihood, prior
    from (
        select id, weight, unnest([{{ categories }}]) as category,
            unnest([{% for name in categories %}calls.{{ name | identifier }}{{ comma(loop) }}{% endfor %}]) as chance
        from listed
        join {{ calls }} as calls using (id)
        where calls.probability is not null
    )
    join {{ prior }} using (category)
),

rounds as (
    select distinct 0 as round, category, prior as mix from evidence
    union all
    select
        round + 1,
        category,
        (sum(chance) + {{ imaginary }} * (prior + 1 / {{ categories | length }}) / 2) / (count(*) + {{ imaginary }})
    from (
        select round, category, prior, likelihood * mix / sum(likelihood * mix) over (partition by id) as chance
        from rounds
        join evidence using (category)
        where round < {{ rounds }}
    )
    group by round, category, prior
),

adjusted as (
    select category, mix, weight, likelihood * mix / sum(likelihood * mix) over (partition by id) as chance
    from rounds
    join evidence using (category)
    where round = {{ rounds }}
),

{# Doubt about each protein makes the share uncertain twice: directly, and through the estimated prior. #}
sums as (
    select
        category,
        avg(chance) as share,
        sum(weight * chance) / nullif(sum(weight), 0) as weighted_share,
        sum(chance * (1 - chance)) / count(*) ** 2 as direct,
        sum(weight ** 2 * chance * (1 - chance)) / nullif(sum(weight), 0) ** 2 as weighted_direct,
        avg(chance * (1 - chance)) as doubt,
        sum(weight * chance * (1 - chance)) / nullif(sum(weight), 0) as weighted_doubt,
        1 / count(*) as one_protein,
        sum(weight ** 2) / nullif(sum(weight), 0) ** 2 as weighted_protein,
        greatest((count(*) + {{ imaginary }}) * mix * (1 - mix) - sum(chance * (1 - chance)), 1e-9) as information
    from adjusted
    group by category, mix
),

{# A list holds whole proteins, so each margin also has half of one. #}
margins as (
    select
        *,
        {{ z }} * sqrt(direct + doubt ** 2 / information) + one_protein / 2 as margin,
        {{ z }} * sqrt(weighted_direct + weighted_doubt ** 2 / information) + weighted_protein / 2 as weighted_margin
    from sums
)

select
    category,
    share as estimated_share,
    share - least(margin, share) as estimated_low,
    share + least(margin, 1 - share) as estimated_high,
    weighted_share as estimated_weighted_share,
    weighted_share - least(weighted_margin, weighted_share) as estimated_weighted_low,
    weighted_share + least(weighted_margin, 1 - weighted_share) as estimated_weighted_high
from margins
{% endmacro %}
