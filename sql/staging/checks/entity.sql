{# The entity of the universe that is this protein, or this pair. No row or one. #}
select entity from pysuba.entities
where entity = {{ proteins[0] if proteins | length == 1 else pair(*proteins | map("literal")) }}
