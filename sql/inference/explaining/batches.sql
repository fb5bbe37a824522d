{# The labelled entities, dealt at random into some number of `batches`. One row each. #}
{% from "inference/_scramble.sql" import scramble %}
select entity, cast({{ scramble("entity") }} % {{ batches }} as integer) as fold from pysuba.labels
