{# One row per protein in any input, with its id as the universe spells it. #}
select distinct protein, id from pysuba.spellings
