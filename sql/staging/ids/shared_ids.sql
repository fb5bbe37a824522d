{# Whether two sets of inputs share an id, or would without isoforms, and an example from each. One row. #}
{% macro ids(inputs) %}
    {% set id %}coalesce(spellings.id, trim(mentions.spelling)){% endset %}
    select distinct coalesce(spellings.key, upper({{ id }})) as key, {{ id }} as id
    from (
        {% for input in inputs %}{% for role in input.ids %}
        select {{ role | identifier }} as spelling from {{ input.only(role) }} as input where left_out is null
        {{ union_all(loop) }}
        {% endfor %}{% if not loop.last %} union all {% endif %}{% endfor %}
    ) as mentions
    left join pysuba.spellings on spellings.spelling = mentions.spelling
    where trim(mentions.spelling) <> ''
{% endmacro %}
with ours as ({{ ids(ours) }}),

theirs as ({{ ids(theirs) }}),

genes as (
    select ours.id as our_id, theirs.id as their_id
    from ours
    join theirs on {{ gene_of("ours.key") }} = {{ gene_of("theirs.key") }}
)

select
    (select count(*) from ours join theirs on ours.key = theirs.key) > 0 as shared,
    (select count(*) from genes) > 0 as shared_genes,
    coalesce((select min(our_id) from genes), (select min(id) from ours)) as our_example,
    coalesce((select min_by(their_id, our_id) from genes), (select min(id) from theirs)) as their_example
