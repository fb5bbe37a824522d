{# Complex Portal's complexes. One row per (complex, member). Members are written P1(2)|[P2,P3](1)|CHEBI:4(0), and may
   be complexes themselves, whose members then count too. #}
with recursive cells as ({{ cells }}),

listed as (
    select
        {{ field.complex }} as complex,
        unnest(regexp_extract_all(regexp_replace({{ field.members }}, '\([^)]*\)', '', 'g'), '[^][|, ]+')) as member
    from cells
),

members as (
    select complex, member from listed
    union
    select members.complex, listed.member from members join listed on listed.complex = members.member
)

select
    cells.*,
    member as id,
    case
        when starts_with(member, 'CPX-') then 'a complex that the file lacks'
        when regexp_matches(member, '^(CHEBI:|URS[0-9A-F]{10}|EBI-)') then 'not a protein'
    end as pysuba_left_out
from cells
left join (select * from members where member not in (select complex from listed where complex is not null)) as members
    on members.complex = cells.{{ field.complex }}
order by cells.{{ field.complex }}, member
