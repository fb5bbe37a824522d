{# Which proteins each spelling of an id means. One row per (spelling, protein): a protein group has several, and one
   of them is `first`, so that its rows can be counted once. Proteins are numbered in the order of their ids, and
   those that the universe mentions are `scored`. Reads: meanings(spelling, scored, entry, name, key[, problem]). #}
with meanings as (
    select *{% if not aliased %}, cast(null as varchar) as problem{% endif %} from {{ meanings }} as meanings
),

{# Results spell sp|P12345|NAME as the universe does, unless it is made from inputs that also write P12345. #}
{% set id %}
    {% if not packed %}name
    {% elif universe_given %}coalesce(entry, name)
    {% else %}case when styles.mixed = 0 then coalesce(entry, name) else name end
    {% endif %}
{% endset %}
spelled as (
    select
        key,
        coalesce(min(case when scored then {{ id }} end), min({{ id }})) as id,
        bool_or(scored and problem is null) as scored
    from meanings
    {% if packed and not universe_given %}
    cross join (
        select count(*) as mixed
        from meanings
        where entry is not null and key in (select key from meanings where entry is null)
    ) as styles
    {% endif %}
    group by key
),

numbered as (
    select *, cast(row_number() over (order by upper(id), key) as integer) as protein from spelled
)

select
    spelling,
    protein,
    id,
    numbered.scored,
    problem,
    {% if packed %}
    row_number() over (partition by spelling order by problem is not null, not numbered.scored, protein) = 1
    {% else %}true
    {% endif %} as "first",
    numbered.key
from (select distinct spelling, key, problem from meanings) as meanings
join numbered on numbered.key = meanings.key
