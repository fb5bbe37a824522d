{# Casts a batch of rows as MySQL would, and appends it. A value that does not fit stops the load.
   Reads: dump_batch(position, c1, c2, …), which holds bytes for a BLOB, a bitmap for a SET, and otherwise text. #}

{# A cell as its column's type, or NULL if it does not fit. #}
{% macro converted(cell, column) -%}
    {% set type = column.duckdb_type | sql %}
    {% set fraction = 10 ** (6 - column.size) if column.size and column.size <= 6 else 1000000 %}
    {% if column.type == "char" %}
        case when length(rtrim({{ cell }}, ' ')) <= {{ 1 if column.size is none else column.size }} then rtrim({{ cell }}, ' ') end
    {% elif column.type == "varchar" and column.size is not none %}
        case
            when strlen({{ cell }}) <= {{ column.size }} then {{ cell }}
            when length(rtrim({{ cell }}, ' ')) <= {{ column.size }} then left({{ cell }}, {{ column.size }})
        end
    {% elif column.type == "binary" %}
        {% set size = 1 if column.size is none else column.size %}
        case when octet_length({{ cell }}) <= {{ size }} then {{ cell }} || repeat('\x00'::blob, {{ size }} - octet_length({{ cell }})) end
    {% elif column.type == "varbinary" and column.size is not none %}
        case when octet_length({{ cell }}) <= {{ column.size }} then {{ cell }} end
    {% elif column.family in ("float", "double") and column.scale is not none %}
        {% set number %}try_cast({{ cell }} as double){% endset %}
        try_cast(floor({{ number }}) + round_even(({{ number }} - floor({{ number }})) * {{ 10.0 ** column.scale }}, 0) / {{ 10.0 ** column.scale }} as {{ type }})
    {% elif column.family in ("float", "double") %}
        try_cast(try_cast({{ cell }} as double) as {{ type }})
    {% elif column.family == "timestamp" %}
        time_bucket(to_microseconds({{ fraction }}), try_cast({{ cell }} as timestamp))
        {% if column.type == "timestamp" and utc_offset %} - to_minutes({{ utc_offset }}) {% endif %}
    {% elif column.family == "time" %}
        to_microseconds(epoch_us(try_cast({{ cell }} as interval)) // {{ fraction }} * {{ fraction }})
    {% elif column.family == "year" %}
        {% set year %}try_cast({{ cell }} as smallint){% endset %}
        case
            when {{ year }} between 1 and 69 then {{ year }} + 2000
            when {{ year }} between 70 and 99 then {{ year }} + 1900
            when {{ year }} between 1901 and 2155 or {{ year }} = 0 then {{ year }}
        end
    {% else %}
        try_cast({{ cell }} as {{ type }})
    {% endif %}
{%- endmacro %}

{# Whether a converted value is one that MySQL could hold. #}
{% macro fits(value, column) -%}
    {{ value }} is not null
    {% if column.bounds %} and {{ value }} between {{ column.bounds[0] }} and {{ column.bounds[1] }} {% endif %}
    {% if column.family in ("float", "double") %} and isfinite({{ value }}) {% endif %}
    {% if column.unsigned and column.family != "integer" %} and {{ value }} >= 0 {% endif %}
{%- endmacro %}

insert into {{ table }}
with converted as (
    select
        *,
        {% for column in columns %}
        {{ converted(("c" ~ loop.index) | sql, column) }} as v{{ loop.index }},
        {% endfor %}
    from dump_batch
)

select
    {% for column in columns %}
    case
        when {{ fits(("v" ~ loop.index) | sql, column) }} or c{{ loop.index }} is null then v{{ loop.index }}
        else error('bad cell ' || position || ' {{ loop.index }}')
    end,
    {% endfor %}
from converted
