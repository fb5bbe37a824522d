{# Spellings that look like dates, or like the serial number of one from 2000 to 2036, and that no alias explains.
   One row per (scan, spelling). A number is suspect only in a column that otherwise holds names. #}
{% import "staging/ids/patterns.sql" as patterns %}
with suspects as (
    select spelling, name, regexp_matches(name, '^[0-9]+$') as is_number
    from {{ meanings }} as meanings
    where regexp_matches(name, {{ patterns.date + "|^(?:3[6-9]|4[0-9])[0-9]{3}$" }})
),

numeric_scans as (
    select scan
    from pysuba.mentions
    where exists (select 1 from suspects where is_number)
    group by scan
    having 2 * count(case when regexp_matches(spelling, '^[0-9; ,|]+$') then 1 end) > count(*)
        or bool_or(regexp_matches(spelling, '^[0-9]+$') and spelling not in (select spelling from suspects))
)

select scan, suspects.spelling, name
from suspects
join pysuba.mentions on mentions.spelling = suspects.spelling
where not is_number or scan not in (select scan from numeric_scans)
order by scan, name
