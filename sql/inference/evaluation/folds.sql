{# Each labelled entry's fold, and the family that stayed together in it. A pair that was set aside has no row. #}
select {{ ids }}, fold + 1 as fold, family
from ({{ named("pysuba.fold_of" | sql) }}) as fold_of
where fold < {{ folds }}
order by entity
