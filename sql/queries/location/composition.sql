{# A protein list's make-up by likeliest compartment, against the universe's. The p-value of its enrichment is
   hypergeometric, and the q-value Benjamini and Hochberg's. Calls lean to the prior, so `estimated_share` gives the
   make-up with that undone, and its 90% interval. The last rows count the proteins that have no call.
   - proteins: a file of ids, with abundances in a weight column if you have them, or ids joined by commas #}
{% from "queries/location/_make_up.sql" import make_up %}
{% macro log_choose(n, k) -%}
    (lgamma({{ n | sql }} + 1) - lgamma({{ k | sql }} + 1) - lgamma({{ n | sql }} - ({{ k | sql }}) + 1))
{%- endmacro %}
with listed as (
    select id, sum(weight) as weight from {{ proteins }} group by id
),

placed as (
    select id, split_part("call", ',', 1) as category from {{ calls }}
),

tallied as (
    select category, bit, count(listed.id) as proteins, coalesce(sum(weight), 0) as weight, count(placed.id) as universe
    from {{ categories }}
    left join placed using (category)
    left join listed using (id)
    group by category, bit
),

totals as (
    select *, (sum(proteins) over ())::bigint as drawn, (sum(universe) over ())::bigint as population from tallied
),

tested as (
    select
        category,
        bit,
        proteins,
        proteins / nullif(drawn, 0) as share,
        weight / nullif(sum(weight) over (), 0) as weighted_share,
        universe / nullif(population, 0) as universe_share,
        least(1, list_sum(list_transform(
            range(proteins, least(drawn, universe) + 1),
            lambda k: exp(
                {{ log_choose("universe", "k") }}
                + {{ log_choose("population - universe", "drawn - k") }}
                - {{ log_choose("population", "drawn") }}
            )
        ))) as p_value
    from totals
),

ranked as (
    select *, p_value * count(*) over () / row_number() over (order by p_value, bit) as adjusted from tested
),

estimated as (
    {{ make_up(calls, prior, category_names) | indent(4) | sql }}
)

select * exclude (bit)
from (
    select
        category, bit, proteins, share, weighted_share, universe_share,
        share / nullif(universe_share, 0) as enrichment,
        p_value,
        least(1, min(adjusted) over (order by p_value desc, bit desc)) as q_value,
        estimated.* exclude (category)
    from ranked
    left join estimated using (category)
    union all by name
    select if(placed.id is null, '(not in the universe)', '(no call)') as category, count(*) as proteins
    from listed
    left join placed using (id)
    where placed.category is null
    group by all
)
order by bit nulls last, category
