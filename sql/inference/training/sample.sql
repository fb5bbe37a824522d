{# At most `most` labelled entities: all of them or, past that, half in proportion and half equally from each label, so
   that a rare class is kept. One row each, with how many it stands for. They are taken in the order of a scramble
   that every engine computes alike. #}
{% from "inference/_scramble.sql" import prime, scramble %}
with strata as (
    select categories, count(*) as size from {{ labels }} as labels where scored group by categories
),

quotas as (
    select
        categories,
        size,
        case
            when sum(size) over () <= {{ most }} then size
            else least(size, floor({{ most / 2 }} * size / sum(size) over () + {{ most / 2 }} / count(*) over ()))
        end as quota
    from strata
),

scrambled as (
    select entity, categories, {{ scramble("entity") }} as key
    from {{ labels }} as labels
    where scored
),

candidates as (
    select entity, scrambled.categories, size, quota, key
    from scrambled
    join quotas on quotas.categories = scrambled.categories
),

ranked as (
    select *, row_number() over (partition by categories order by key, entity) as place
    from candidates
    where key <= {{ prime }} * (2e0 * quota / size + 64e0 / size)  {# so that only a bounded number are sorted #}
)

select entity, categories, true as scored, cast(size as double) / count(*) over (partition by categories) as weight
from ranked
where place <= quota
