{# The proteins of giant complexes, with the weight that brings the largest one of each down to the limit. A giant has
   over `share` of all the positive pairs, and over `multiple` times a middling complex's. One row per protein. #}
with members as (
    select protein, name from {{ groups }} as members where is_complex
),

positives as (
    select entity, weight from {{ labels }} as labels where categories = 1
),

sizes as (
    select one.name, {{ exact_sum("weight") }} as pairs
    from positives
    join members as one on one.protein = {{ lower_of("entity") }}
    join members as other on other.protein = {{ higher_of("entity") }} and other.name = one.name
    group by one.name
),

limits as (
    select greatest({{ share }} * (select {{ exact_sum("weight") }} from positives), {{ multiple }} * median(pairs)) as most
    from sizes
)

select protein, min(most / pairs) as weight
from sizes
cross join limits
join members on members.name = sizes.name
where pairs > most
group by protein
