{# X, one row per feature of an entry that is not zero. A score's "listed" holds its scaled value. #}
select sources.name as source, {{ ids }}, vocabulary.name as feature, value
from ({{ named("pysuba.matrix" | sql) }}) as matrix
join pysuba.sources on sources.number = matrix.source
join pysuba.vocabulary on vocabulary.source = matrix.source and vocabulary.feature = matrix.feature
