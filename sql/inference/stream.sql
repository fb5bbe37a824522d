{# The rows that are sorted by entity and scored. One row per row of features, by its position in the vocabulary.
   The universe is one more source, after the last position. `listing` is 0 for a row that does not list its entity in
   the universe, 1 if it does so with the later id first, and otherwise 2. With `entities`, those are the universe. #}
select
    entity,
    position,
    (value - zero) / unit as value,
    cast({% if entities %}0{% else %}case when flipped then 1 when not flipped then 2 else 0 end{% endif %} as tinyint) as listing
from {{ feature_rows }} as features
join {{ vocabulary.table }} as vocabulary on vocabulary.source = features.source and vocabulary.feature = features.feature
{% if entities %}
where entity in (select entity from {{ entities }} as entities)
union all
select entity, {{ vocabulary.size }}, 0e0, cast(2 as tinyint) from {{ entities }} as entities
{% else %}
union all
select entity, {{ vocabulary.size }}, 0e0, cast(case when flipped then 1 else 2 end as tinyint)
from pysuba.universe_rows
where not has_feature
{% endif %}
