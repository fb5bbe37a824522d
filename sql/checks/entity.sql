{# The entity of the universe that is this protein, or this pair. No row or one. #}
select entity from pysuba.entities
where entity = {% if proteins | length == 1 %}{{ proteins[0] }}{% else %}{{ pair(proteins[0] | literal, proteins[1] | literal) }}{% endif %}
