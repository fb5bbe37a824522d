{# The features of `entities`, by their row in the matrix that Python fills. Row 0 says that the entity exists, and how
   it is spelled. One row per value that is not zero. #}
select entity, 0 as position, {% if spelled %}cast(flipped as double){% else %}0e0{% endif %} as value
from {{ entities }} as entities
union all
select entity, vocabulary.position, value
from {{ matrix }} as matrix
join pysuba.vocabulary on vocabulary.source = matrix.source and vocabulary.feature = matrix.feature
{% if not spelled %}
where entity in (select entity from {{ entities }} as entities)
{% endif %}
