{# Seeded, stratified folds: families are dealt out in turn, label by label, the largest first.
   One row per row of `members`, with its fold. If they are `sided`, those that have a side are in that fold. #}
{% set fold_in_turn %}cast((family_number - 1) % {{ folds }} as integer){% endset %}
with members as (
    {{ members }}
),

families as (
    select family, bool_or(scored) as scored, min(categories) as label, count(*) as size from members group by family
),

numbered as (
    select
        family,
        row_number() over (
            order by scored desc, label, size desc, md5(concat({{ seed | string }}, family)), family
        ) as family_number
    from families
)

select members.*, family_number, {% if sided %}coalesce(side, {{ fold_in_turn }}){% else %}{{ fold_in_turn }}{% endif %} as fold
from members
join numbered on numbered.family = members.family
