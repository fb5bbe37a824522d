{# The labelled entities that are predicted: all, or a bounded sample. One row each, with its fold and family. #}
select sample.entity, sample.categories, sample.weight, fold_of.fold, fold_of.family_number
from {{ sample }} as sample
join pysuba.fold_of on fold_of.entity = sample.entity
where fold_of.fold <> {{ aside }}
