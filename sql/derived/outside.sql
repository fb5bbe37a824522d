{# How much of each source's evidence for a protein points to locations that no category holds.
   One row per protein and source that says where it is, which names the feature. A source that never points outside
   has no rows. `outside` is the mask of those locations.
   roles: id
   family: gaussian #}
with votes as (
    {% for voter in voters %}
    select entity, {{ voter.name }} as feature,
        {% if voter.columns %}
        outside,
        list_extract("values", place) as weight
    from {{ voter.rows.table }} as input
    cross join {{ rows_of({"place": "integer", "outside": "double"}, voter.columns) }} as value_columns
        {% else %}
        bit_count(mask & {{ outside }}) / bit_count(mask & {{ located }}) as outside,
        {% if voter.is_weighted %}score{% else %}1{% endif %} as weight
    from {{ voter.rows.table }} as input
        {% endif %}
    where source = {{ voter.rows.number }} and coalesce(left_out, 'in no category') = 'in no category'
        {% if not voter.columns %}and {{ overlaps("mask", located) }}{% endif %}

    {{ union_all(loop) }}
    {% endfor %}
),

shares as (
    select entity, feature, {{ exact_sum("weight * outside") }} / {{ exact_sum("weight") }} as value
    from votes
    where weight > 1e-9 and entity in (select entity from pysuba.universe_rows)
    group by entity, feature
)

select entity, feature, value from shares where feature in (select feature from shares where value > 0)
