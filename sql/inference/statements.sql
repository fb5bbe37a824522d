{# What each source says about one entity. One row per source that says anything. #}
select sources.name, words, papers
from {{ stacked(words) }} as statements
join pysuba.sources on sources.number = statements.source
where entity = {{ entity }}
