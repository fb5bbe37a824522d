{# X, one row per feature of an entry that is not zero. A score's "listed" holds its scaled value, or the score itself
   if the source's scores do not lie in a range. #}
with given as (
    select
        matrix.source,
        entity,
        case when family = 'beta' and matrix.feature = 'score' then 'listed' else matrix.feature end as feature,
        case
            when family = 'beta' and (matrix.feature <> 'score' or (lowest >= zero and highest - zero <= unit))
                then least(greatest((value - zero) / unit, {{ margin }}), {{ 1 - margin }})
            else value
        end as value
    from pysuba.matrix
    join pysuba.vocabulary on vocabulary.source = matrix.source and vocabulary.feature = matrix.feature
),

listed as (
    select distinct source, entity from pysuba.matrix where source in ({{ listed_apart or [none] }})
),

complete as (
    select * from given where value <> 0 and (feature <> 'listed' or source not in ({{ listed_apart or [-1] }}))
    union all
    select source, entity, 'listed', 1e0 from listed
    {% if answer_none %}
    union all
    select sources.number, entity, 'none', 1e0
    from pysuba.entities
    cross join pysuba.sources
    where sources.number in ({{ answer_none }})
        and not exists (select 1 from listed where listed.source = sources.number and listed.entity = entities.entity)
    {% endif %}
)

select sources.name as source, {{ task.ids }}, feature, value
from ({{ task.sql.named("complete" | sql) }}) as complete
join pysuba.sources on sources.number = complete.source
