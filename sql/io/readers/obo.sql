{# What an OBO file says about its cellular components. One row per (id, tag, value). Reads: cells(line).
   The tags are name, is_a and part_of. A term's former ids, and obsolete terms that it replaces, are each is_a it. #}
with cells as ({{ cells }}),

numbered as (
    select row_number() over () as position, line
    from cells
    where regexp_matches(line, '^(\[|(id|name|namespace|alt_id|is_a|replaced_by):|relationship: *part_of )')
),

tagged as (
    select
        count_if(starts_with(line, '[')) over (order by position) as stanza,
        regexp_extract(line, '^(?:relationship: *)?(\w+)', 1) as tag,
        regexp_extract(line, '^\w+:(?: *part_of )?\s*(.*?)\s*(?:\s[!{].*)?$', 1) as value
    from numbered
),

terms as (
    select stanza, min(value) filter (tag = 'id') as id
    from tagged
    group by stanza
    having not bool_or(tag = 'namespace' and value in ('biological_process', 'molecular_function'))
)

select
    case when tag = 'alt_id' then value else terms.id end as id,
    case when tag in ('alt_id', 'replaced_by') then 'is_a' else tag end as tag,
    case when tag = 'alt_id' then terms.id else value end as value
from tagged
join terms using (stanza)
where tag in ('name', 'alt_id', 'replaced_by', 'is_a', 'part_of')
