{# The ids that could mean several proteins. One row per (input, id). #}
{% import "staging/ids/seen.sql" as seen %}
select distinct input, id
from {{ seen.mentions(reread) }} as mentions
join pysuba.spellings on spellings.spelling = mentions.spelling
{{ seen.join_inputs("mentions", masks) }}
where problem is not null
