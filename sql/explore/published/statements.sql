{# What each source says about each entry, in words, with its papers. #}
with said as (
    {{ words }}
)

select sources.name as source, {{ task.ids }}, words, array_to_string(papers, ',') as papers
from ({{ task.sql.named("said" | sql) }}) as statements
join pysuba.sources on sources.number = statements.source
