{# Deletes the rows that INSERT IGNORE would not have added, or that REPLACE would have overwritten (keep_last).
   Under IGNORE, a row loses only to an earlier row that itself stays. So with several keys, run this until it
   deletes nothing. Returns the number of rows deleted. #}

{# A part of a key as its collation compares it. #}
{% macro compared(part) -%}
    {% set value %}{{ part.name | identifier }}{% if part.prefix %}[:{{ part.prefix }}]{% endif %}{% endset %}
    {% set value %}{% if part.padded %}rtrim({{ value }}, ' '){% else %}{{ value }}{% endif %}{% endset %}
    {% if part.caseless %}translate(lower({{ value }}), {{ part.equal_letters }}){% else %}{{ value }}{% endif %}
{%- endmacro %}

delete from {{ table }}
where rowid in (
    with entries as (
        {% for key in keys %}
        select
            rowid as position,
            {{ "max" | sql if keep_last else "min" | sql }}(rowid) over (
                partition by {% for part in key %}{{ compared(part) }}{{ ("" if loop.last else ",") | sql }}{% endfor %}
            ) as winner
        from {{ table }}
        where {% for part in key %} {{ part.name | identifier }} is not null and {% endfor %} true
        {{ ("" if loop.last else "union all") | sql }}
        {% endfor %}
    ),

    beaten as (
        select position, winner from entries where position <> winner
    )

    select position
    from beaten
    {% if not keep_last %}
    where winner not in (select position from beaten)
    {% endif %}
)
