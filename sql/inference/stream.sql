{# The features of `entities`, by their row in the matrix that Python fills. One row per value that is not zero, and
   one that says that the entity exists. For the whole universe, that one also says how it is spelled, and brings
   along the value of a `rider`, which saves sorting it. #}
{% from "kinds/_shared.sql" import LISTED %}
{% set rider = rider | default(none) %}
select
    entity,
    {% if rider is none %}
    0 as position,
    0e0 as value,
    {% else %}
    (select position from pysuba.vocabulary where source = {{ rider }} and feature = {{ LISTED }}) as position,
    coalesce(value_{{ rider }}, 0) as value,
    {% endif %}
    cast({% if whole %}flipped{% else %}0{% endif %} as tinyint) as flipped
from {{ entities }} as entities
union all
select entity, vocabulary.position, value, cast(0 as tinyint)
from {{ matrix }} as matrix
join pysuba.vocabulary on vocabulary.source = matrix.source and vocabulary.feature = matrix.feature
{% if not whole %}
where entity in (select entity from {{ entities }} as entities)
{% elif rider is not none %}
where matrix.source <> {{ rider }} or matrix.feature <> {{ LISTED }}
{% endif %}
