{# What a user should hear about a list of proteins. One row: whether any is in the universe, those that are not,
   an id of the universe, and the first protein whose weight is no amount. Reads: table(id, weight). #}
with universe as (
    select distinct id from pysuba.spellings where scored
)

select
    bool_or(universe.id is not null),
    list(distinct listed.id order by listed.id) filter (universe.id is null),
    (select min(id) from universe),
    min((listed.id, weight)) filter (weight < 0 or isinf(weight))
from {{ table }} as listed
left join universe on universe.id = listed.id
