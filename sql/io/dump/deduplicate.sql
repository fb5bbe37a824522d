{# Deletes the rows that INSERT IGNORE would not have added, or that REPLACE would have overwritten (keep_last).
   Under IGNORE, a row loses only to an earlier row that itself stays. So with several keys, run this until it
   deletes nothing. Returns the number of rows deleted. #}

{# A part of a key as its collation compares it. #}
{% macro compared(part) -%}
    {% set value %}{{ part.name | identifier }}{% if part.prefix %}[:{{ part.prefix }}]{% endif %}{% endset %}
    {% set value %}{% if part.padded %}rtrim({{ value }}, ' '){% else %}{{ value }}{% endif %}{% endset %}
    {% if part.caseless %}
        case
            when strlen({{ value }}) = length({{ value }}) then lower({{ value }})
            else translate(lower({{ value }}), {{ part.equal_letters }})
        end
    {% else %}
        {{ value }}
    {% endif %}
{%- endmacro %}

delete from {{ table }}
where rowid in (
    with
    {% for key in keys %}
    keyed_{{ loop.index }} as not materialized (
        select
            rowid as position,
            row({% for part in key %}{{ compared(part) }}{% if not loop.last %}, {% endif %}{% endfor %}) as key
        from {{ table }}
        where {% for part in key %} {{ part.name | identifier }} is not null and {% endfor %} true
    ),

    {% endfor %}
    contests as (
        {% for key in keys %}
        {% if not loop.first %} union all {% endif %}
        select position, {% if keep_last %} max {% else %} min {% endif %} (position) over (partition by key) as winner
        from keyed_{{ loop.index }}
        {# Hashes find the few suspects faster than whole keys would. #}
        where hash(key) in (select hash(key) from keyed_{{ loop.index }} group by all having count(*) > 1)
        {% endfor %}
    ),

    beaten as (
        select position, winner from contests where position <> winner
    )

    select position
    from beaten
    {% if not keep_last %}
    where winner not in (select position from beaten)
    {% endif %}
)
