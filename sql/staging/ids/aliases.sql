{# Every other name of the run's proteins, whether or not an input uses it. One row per (alias, protein).
   An alias is `ambiguous` if it could mean several. A protein's own id is never another's alias. #}
with own as (
    select key from pysuba.spellings where problem is null
),

owners as (
    select distinct named.name as alias, named.key, spellings.protein, spellings.problem
    from pysuba.named
    join pysuba.spellings on spellings.spelling = named.spelling
    where named.spelling in (select spelling from pysuba.listed_aliases)
),

links as (
    select alias, key, protein, problem from owners
    union all
    select aliases.alias, aliases.key, spellings.protein, spellings.problem
    from pysuba.listed_aliases as aliases
    join pysuba.spellings on spellings.spelling = aliases.spelling
    where aliases.key not in (select key from owners)
)

select
    min(alias) as alias,
    key,
    protein,
    count(*) over (partition by key) > 1 or count(problem) > 0 as ambiguous
from links
where key not in (select key from own)
group by key, protein
