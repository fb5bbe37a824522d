{# Today's work tables, from those of a kept run of format 1. #}
{% macro universe_rows() %}
select entity, flipped, false as has_feature from data.pysuba.entities
{% endmacro %}

{# Its spellings did not say whether their protein is scored. #}
{% macro spellings(task) %}
select *, protein in ({{ task.sql.proteins() }}) as scored from data.pysuba.spellings
{% endmacro %}

{# Its scores were stored scaled, and its samples had no numbers. `limits` are those of each source in turn. #}
{% macro reference(limits) %}
select
    source,
    coalesce(entity, -row_number() over (order by source, value, categories)) as entity,
    'score' as feature,
    case source
        {% for low, high in limits %}
        when {{ loop.index0 }} then {{ low }} + value * {{ high - low }}
        {% endfor %}
    end as value,
    categories
from data.pysuba.reference
{% endmacro %}

{% macro words(task) %}
select sources.number as source, entity, words, regexp_extract_all(papers, '(?:, |[^,])+') as papers
from data.pysuba.statements
join data.pysuba.sources on sources.name = statements.source
join ({{ task.sql.named("(select entity from pysuba.entities)" | sql) }}) as entities using ({{ task.ids }})
{% endmacro %}
