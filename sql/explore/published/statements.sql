{# What each source says about each entry, in words, with its papers. #}
select sources.name as source, {{ ids }}, words, cast(papers as varchar) as papers
from ({{ named(stacked(words)) }}) as statements
join pysuba.sources on sources.number = statements.source
