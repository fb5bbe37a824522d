{# Each labelled entry's fold, and the family that stayed together in it. #}
select {{ ids }}, fold + 1 as fold, family from ({{ named("pysuba.fold_of" | sql) }}) as fold_of order by entity
