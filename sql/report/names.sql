{# Every protein of any input, with its number of scored entries, and every other name for one. One row, of JSON.
   - most: how many proteins fit, and how many aliases #}
with spelled as (
    select *, count(*) over (partition by spelling) as proteins from pysuba.spellings where problem is null
),

mentions as (
    {% for role in ids.split(", ") %}
    select {{ role | sql }} as id from {{ calls }} {{ union_all(loop) }}
    {% endfor %}
),

proteins as (
    select id, coalesce(entries, 0) as entries
    from (select distinct id from spelled) as known
    left join (select id, count(*) as entries from mentions group by id) as counted using (id)
),

aliases as (
    select trim(spelling) as alias, id from spelled where proteins = 1 and upper(trim(spelling)) <> upper(id)
    union
    select alias, id from pysuba.aliases join (select distinct protein, id from spelled) using (protein)
    where not ambiguous and upper(alias) <> upper(id)
)

select
    json_object(
        'entries', (
            select list(json_array(id, entries) order by id)
            from (select * from proteins order by entries desc, id limit {{ most }})
        ),
        'aliases', (
            select coalesce(list(json_array(alias, id) order by id, alias), [])
            from (select * from aliases order by length(alias), alias limit {{ most }})
        )
    ) as proteins,
    greatest((select count(*) from proteins), (select count(*) from aliases)) > {{ most }} as is_cut
