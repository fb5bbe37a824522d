{# Casts a batch of rows as MySQL would, and appends it. A value that does not fit stops the load.
   Reads: dump_batch(position, c1, c2, …), which holds bytes for a BLOB, a bitmap for a SET, and otherwise text. #}

{# Text or bytes as a column of limited size stores them, or NULL if they are too long. #}
{% macro sized(cell, type, size) -%}
    case
    {% if type == "char" %}
        when length(rtrim({{ cell }}, ' ')) <= {{ size }} then rtrim({{ cell }}, ' ')
    {% elif type == "varchar" %}
        when strlen({{ cell }}) <= {{ size }} then {{ cell }}
        when length(rtrim({{ cell }}, ' ')) <= {{ size }} then left({{ cell }}, {{ size }})
    {% else %}
        when octet_length({{ cell }}) <= {{ size }} then {{ cell }}
        {% if type == "binary" %} || repeat('\x00'::blob, {{ size }} - octet_length({{ cell }})) {% endif %}
    {% endif %}
    end
{%- endmacro %}

{# A double as FLOAT(M, D) rounds it, where `steps` is 10 to the power D. #}
{% macro rounded(number, steps) -%}
    floor({{ number }}) + round_even(({{ number }} - floor({{ number }})) * {{ steps }}, 0) / {{ steps }}
{%- endmacro %}

{# How many microseconds a time with this many decimals counts in. MySQL 4's TIMESTAMP(14) has none. #}
{% macro tick(decimals) %}{{ 10 ** (6 - decimals) if decimals and decimals <= 6 else 1000000 }}{% endmacro %}

{# A cell as its column's type, or NULL if it cannot be. #}
{% macro converted(cell, column) -%}
    {% set family, type = column.family, column.duckdb_type | sql %}
    {% if column.type in ("char", "varchar", "binary", "varbinary") %}
        {{ sized(cell, column.type, 1 if column.size is none else column.size) }}
    {% elif family in ("float", "double") %}
        {% set number %}try_cast({{ cell }} as double){% endset %}
        try_cast({{ number if column.scale is none else rounded(number, 10.0 ** column.scale) }} as {{ type }})
    {% elif family == "timestamp" %}
        time_bucket(to_microseconds({{ tick(column.size) }}), try_cast({{ cell }} as timestamp))
        {% if column.type == "timestamp" and utc_offset %} - to_minutes({{ utc_offset }}) {% endif %}
    {% elif family == "time" %}
        to_microseconds(epoch_us(try_cast({{ cell }} as interval)) // {{ tick(column.size) }} * {{ tick(column.size) }})
    {% elif family == "year" %}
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
