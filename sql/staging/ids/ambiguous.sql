{# The ids that could mean several proteins. One row per (input, id). Reads: mentions(input, spelling). #}
select distinct input, id
from ({{ mentions }}) as mentions
join pysuba.spellings on spellings.spelling = mentions.spelling
where problem is not null
