{# At most `most` entities of the universe, or of its unlabelled part. One row each. #}
{% from "inference/_scramble.sql" import scramble %}
with candidates as (
    select entity, {{ scramble("entity") }} as key
    from pysuba.universe_rows
    {% if unlabelled %}
    where not exists (select 1 from pysuba.labels where labels.entity = universe_rows.entity)
    {% endif %}
    order by key, entity
    limit {{ 4 * most }}  {# A pair may have several rows, and merging all repeats first would be slow. #}
)

select distinct entity, key from candidates order by key, entity limit {{ most }}
