{# Copies rows to a file as the <row> elements of a worksheet. Text is an inline string, which is never a formula.
   So is a number that a sheet would round or cannot hold. #}
{% import "io/writers/macros.sql" as cell %}

{% macro escaped(text) -%}
    regexp_replace(
        replace(replace(replace(replace({{ text }}, '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), chr(13), '&#13;'),
        '_(x[0-9A-Fa-f]{4}_)', '_x005F_\1', 'g'
    )
{%- endmacro %}

copy (
    select concat(
        '<row r="', #{{ columns | length + 1 }}, '">',
        {% for column in columns %}
        '<c r="' || {{ letters[loop.index0] }} || #{{ columns | length + 1 }} || case
            {% if column.kind == "boolean" %}
            when true then '" t="b"><v>' || cast({{ column.value }} as integer) || '</v></c>'
            {% elif column.kind != "text" %}
            when {% if column.kind == "real" %}isfinite({{ column.value }}){% else %}abs({{ column.value }}::double) < 1e15{% endif %}
                then '"><v>' || {{ cell.text(column) }} || '</v></c>'
            {% else %}
            when length({{ cell.text(column) }}) > 32767
                or regexp_matches({{ cell.text(column) }}, '[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]')
                then error('unwritable: a cell holds a control character or over 32,767 characters. Use .tsv.')
            {% endif %}
            else '" t="inlineStr"><is><t xml:space="preserve">' || {{ escaped(cell.text(column)) }} || '</t></is></c>'
        end,
        {% endfor %}
        '</row>'
    )
    from (select *, cast(row_number() over () + 1 as varchar) from {{ rows }})
) to {{ path }} (format csv, header false, quote '', escape '', compression 'none')
