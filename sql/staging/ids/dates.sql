{# Spellings that look like dates, or like the serial number of one from 2000 to 2036, and that no alias explains.
   One row per (input, spelling). A number is suspect only in an input that otherwise has names. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% import "staging/ids/seen.sql" as seen %}
with suspects as (
    select spelling, name, regexp_matches(name, '^[0-9]+$') as is_number
    from {{ meanings }} as meanings
    where case when regexp_matches(name, '^[0-9]|[-/. ][0-9]{2}')
        then regexp_matches(name, {{ patterns.date + "|^(?:3[6-9]|4[0-9])[0-9]{3}$" }}) end
),

numeric_inputs as (
    select input
    from pysuba.mentions
    {{ seen.join_inputs("mentions", masks) }}
    where exists (select 1 from suspects where is_number)
    group by input
    having 2 * count(case when regexp_matches(spelling, '^[0-9; ,|]+$') then 1 end) > count(*)
        or bool_or(regexp_matches(spelling, '^[0-9]+$') and spelling not in (select spelling from suspects))
)

select distinct input, suspects.spelling, name
from suspects
join pysuba.mentions on mentions.spelling = suspects.spelling
{{ seen.join_inputs("mentions", masks) }}
where not is_number or input not in (select input from numeric_inputs)
order by input, name
