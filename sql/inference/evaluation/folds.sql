{# Each labelled entry's fold, and the family that stayed together in it. #}
select {{ ids }}, fold + 1 as fold, family from ({{ named("pysuba.dealt" | sql) }}) as dealt order by entity
