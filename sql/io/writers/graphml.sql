{# Copies pairs to a file as an undirected GraphML network, one line for each node and edge. The first two columns are
   the ids, and each other column is an attribute of the edges. Cytoscape needs the nodes before the edges. #}
{% import "io/writers/macros.sql" as cell %}
{% set a, b, attributes = columns[0], columns[1], columns[2:] %}
{% set types = {"integer": "long", "real": "double", "boolean": "boolean", "text": "string"} %}

{% macro escaped(text) -%}
    case
        when not regexp_matches({{ text }}, '[\x00-\x1f&<>"\x{fffe}\x{ffff}]') then {{ text }}
        when regexp_matches({{ text }}, '[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]')
            then error('unwritable: a cell holds a control character, which XML forbids. Use .tsv.')
        else replace(replace(replace(replace(replace(replace(replace({{ text }},
            '&', '&amp;'), '<', '&lt;'), '>', '&gt;'), '"', '&quot;'), chr(9), '&#9;'), chr(10), '&#10;'), chr(13), '&#13;')
    end
{%- endmacro %}

{% macro id(column) -%}
    coalesce({{ cell.text(column) }}, error('unwritable: a pair lacks an id. Use .tsv.'))
{%- endmacro %}

copy (
    with pairs as materialized (select * from {{ rows }})

    select unnest([
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
        '<key id="name" for="node" attr.name="name" attr.type="string"/>',
        {% for column in attributes %}
        concat(
            '<key id="e', {{ loop.index }}, '" for="edge" attr.name="', {{ escaped(column.name | literal) }},
            '" attr.type="', {{ types[column.kind] }}, '"/>'
        ),
        {% endfor %}
        '<graph id="network" edgedefault="undirected">'
    ])
    union all
    select concat('<node id="', id, '"><data key="name">', id, '</data></node>')
    from (
        select {{ escaped("id" | sql) }} as id
        from (select {{ id(a) }} as id from pairs union select {{ id(b) }} from pairs)
        order by id
    )
    union all
    select concat(
        '<edge source="', {{ escaped(cell.text(a)) }}, '" target="', {{ escaped(cell.text(b)) }}, '">',
        {% for column in attributes %}
        {{ '<data key="e%d">' % loop.index }} ||
        {% if column.kind == "text" %}{{ escaped(cell.text(column)) }}
        {% else %}cast({{ cell.finite(column) }} as varchar)
        {% endif %} || '</data>',
        {% endfor %}
        '</edge>'
    )
    from pairs
    union all
    select '</graph></graphml>'
) to {{ path }} (format csv, header false, quote '', escape '', compression 'none')
