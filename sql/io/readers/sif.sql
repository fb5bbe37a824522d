{# The edges of a SIF file. One row per edge, and one per node that stands alone. Reads: cells(line). #}
{% from "io/readers/macros.sql" import split %}
with cells as ({{ cells }}),

lines as (
    select {{ split("line", separator) }} as words from cells
),

edges as (
    select words[1] as a, words[2] as type, unnest(case when len(words) > 2 then words[3:] else [null] end) as b
    from lines
    where len(words) > 0
)

select
    *,
    case
        when type is null then 'no partner'
        when b is null or regexp_full_match(b, '-?[0-9]*[.,][0-9]+') then 'malformed cell' {# SIF has no scores #}
        when {{ every_type }} or translate(lower(type), ' _', '--') in ({{ physical }}) then null
        when lower(type) = 'gl' then 'genetic interaction'
        else 'edge type ' || type
    end as pysuba_left_out
from edges
