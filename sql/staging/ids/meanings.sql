{# What each name means, once aliases are followed. One row per row of `named`, with the same columns and `problem`.
   An alias leads to its owner. Where the universe uses the alias and not the owner, the link is followed backwards. #}
{% from "staging/ids/names.sql" import matches %}
with owners as materialized (
    select spelling, name, key from {{ named }} as named where spelling in (select spelling from pysuba.listed_aliases)
),

{# Unless isoforms are kept apart, an accession's isoform or version falls back on the accession's own alias. #}
asked as materialized (
    select
        *,
        {% if matching.keep %}key
        {% else %}case
            when not scored and {{ matches("key", "(?i)^(?:ENS|[NX][MP]_|%s-)" % uniprot_accession) }}
            then {{ gene_of("key") }}
            else key
        end
        {% endif %} as gene
    from {{ named }} as named
),

{# Of a large file of aliases, few are in any input. #}
links as materialized (
    select aliases.key as alias, owners.key as owner, min(owners.name) as name
    from pysuba.listed_aliases as aliases
    join owners on owners.spelling = aliases.spelling
    where aliases.key in (select key from asked union all select gene from asked)
        and aliases.key not in (select key from owners)
    group by aliases.key, owners.key
),

anchors as materialized (
    select key, min(name) as name from {% if universe_given %}asked where scored{% else %}owners{% endif %} group by key
),

forward as (
    select alias, min(owner) as owner, min_by(name, owner) as name, count(*) as choices from links group by alias
),

backward as (
    select links.owner, min(links.alias) as key, min(anchors.name) as name, count(*) + max(choices) - 1 as choices
    from links
    join forward on forward.alias = links.alias
    join anchors on anchors.key = links.alias
    where links.owner not in (select key from anchors)
    group by links.owner
),

routes as materialized (
    select owner as start, key, name, choices from backward
    union all
    select
        forward.alias,
        coalesce(backward.key, forward.owner),
        coalesce(backward.name, forward.name),
        greatest(forward.choices, coalesce(backward.choices, 1))
    from forward
    left join backward on backward.owner = forward.owner
    where forward.alias not in (select key from anchors)
),

starts as (
    select
        *,
        case when key in (select start from routes) or key in (select key from anchors) then key else gene end as start
    from asked
)

select
    spelling,
    scored,
    case when choices = 1 then null else entry end as entry,
    case when choices = 1 then routes.name else starts.name end as name,
    case when choices = 1 then routes.key else starts.key end as key,
    case when choices > 1 then 'ambiguous alias' end as problem
from starts
left join routes on routes.start = starts.start
