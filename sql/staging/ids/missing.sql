{# How many of each input's spellings miss the universe, and whether isoforms could be why. One row per input that has
   any. Reads: mentions(input, spelling). #}
select
    input,
    count(case when not spellings.scored then 1 end) / count(*) as share,
    {% if merge %}false
    {% else %}exists (select 1 from pysuba.proteins where id <> {{ gene_of("id") }})
    {% endif %} as isoforms
from (select distinct input, spelling from ({{ mentions }}) as mentions) as mentions
join pysuba.spellings on spellings.spelling = mentions.spelling
where "first"
group by input
having not bool_and(spellings.scored)
