{# The labelled entities that are predicted: all, or a bounded sample. One row each, with its fold and family. #}
select sample.entity, sample.categories, sample.weight, dealt.fold, dealt.turn
from {{ sample }} as sample
join pysuba.dealt on dealt.entity = sample.entity
