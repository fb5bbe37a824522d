{# Which protein each spelling of an id means, once case, spaces, isoforms and aliases are seen through.
   One row per spelling in any input. Proteins are numbered in the order of their ids, and those that the universe
   mentions are `scored`. #}
with mentions as (
    {% for rows, role, scored in mentions %}
    select {{ role | identifier }} as spelling, {% if scored %}left_out is null{% else %}false{% endif %} as scored
    from {{ rows }} as input
    {{ union_all(loop) }}
    {% endfor %}
),

written as materialized (  {# or the last filter would tidy every row, not every spelling #}
    select spelling, {{ tidy_id("spelling", merge) }} as id, bool_or(scored) as scored
    from mentions
    group by spelling
),

{% if aliases %}
listed as not materialized (
    select written.id, aliases.alias
    from {{ aliases }} as aliases
    join written on written.spelling = aliases.id
    where left_out is null and trim(aliases.id) <> ''
),

owners as (
    select distinct upper(id) as key from listed
),

{# Of a large file of aliases, few are in any input. #}
links as (
    select distinct id, alias
    from (select id, upper({{ tidy_id("alias", merge) }}) as alias from listed) as tidied
    where alias in (select upper(id) from written)
),

anchors as (
    {% if universe_given %}select distinct upper(id) as key from written where scored
    {% else %}select key from owners
    {% endif %}
),

meanings as (
    select alias, min(id) as id, count(distinct upper(id)) as choices from links group by alias
),

{# Where the universe uses the alias and not the id, the link is followed backwards. #}
backward as (
    select upper(links.id) as key, min(links.alias) as id, count(*) + max(choices) - 1 as choices
    from links
    join meanings on meanings.alias = links.alias
    join anchors on anchors.key = links.alias
    where not exists (select 1 from owners where owners.key = links.alias)
    group by upper(links.id)
),

routes as (
    select key, id, choices from backward
    union all
    select meanings.alias, coalesce(backward.id, meanings.id), greatest(meanings.choices, coalesce(backward.choices, 1))
    from meanings
    left join backward on backward.key = upper(meanings.id)
    where not exists (select 1 from owners where owners.key = meanings.alias)
),

detours as (
    select * from routes where not exists (select 1 from anchors where anchors.key = routes.key)
),

resolved as (
    select
        spelling,
        case when choices = 1 then detours.id else written.id end as id,
        scored,
        case when choices > 1 then 'ambiguous alias' end as problem
    from written
    left join detours on detours.key = upper(written.id)
)
{% else %}
resolved as (
    select *, cast(null as varchar) as problem from written
)
{% endif %}

select
    spelling,
    cast(dense_rank() over (order by upper(id)) as integer) as protein,
    first_value(id) over same_protein as id,
    bool_or(scored and problem is null) over same_protein as scored,
    problem
from resolved
where id not in ('', 'NA', '#N/A', '<NA>', 'NaN', 'NULL')  {# as R, Excel and pandas write no id; flies have a gene na #}
window same_protein as (
    partition by upper(id) order by scored desc, id rows between unbounded preceding and unbounded following
)
