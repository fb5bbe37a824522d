{# The proteins that ids mean, as the model matches them. One row per id that is known: (given, protein, id). #}
select given.id as given, min(spellings.protein) as protein, min_by(spellings.id, spellings.protein) as id
from {{ ids }} as given
join pysuba.spellings on upper({{ tidy_id("spellings.spelling", merge) }}) = upper({{ tidy_id("given.id", merge) }})
where problem is null
group by given.id
