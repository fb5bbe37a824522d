{# Macros for masks. They hold their own bit order, so they work in any DuckDB client.
   A further argument, 'table.column', picks a SET that was loaded from a dump. #}
{% macro bits(meanings, members) -%}
    case trim(name)
        {% for name, member in meanings if member in members %}
        when {{ name }} then {{ 2 ** members.index(member) }}
        {% endfor %}
        when '' then 0
        else error('"' || trim(name) || {{ '" is none of: ' + members | join(", ") }})
    end::ubigint
{%- endmacro %}
{% macro mask(bits) -%}
    list_bit_or(list_transform(regexp_split_to_array(lower(names), ','), lambda name: {{ bits }}))
{%- endmacro %}
{% macro by_set() -%}
    case lower(set_column)
        {% for table, column, members in sets %}
        when {{ (table + "." + column) | lower }} then {{ caller(members) }}
        {% endfor %}
        when null then null
        else error('there is no SET column ' || set_column)
    end
{%- endmacro %}

create or replace macro {{ schema }}.names_of
    (mask) as case when mask is not null then {{ names_of("mask", locations) }} end,
    (mask, set_column) as case when mask is not null then
        {% call(members) by_set() %}{{ names_of("mask", members) }}{% endcall %}
    end;

create or replace macro {{ schema }}.mask_of
    (names) as {{ mask(bits(meanings.items(), locations)) }},
    (names, set_column) as
        {% call(members) by_set() %}{{ mask(bits(members | map("lower") | zip(members), members)) }}{% endcall %};

create or replace macro {{ schema }}.has_location(mask, names) as
    (mask::ubigint & {{ mask(bits(meanings.items(), locations)) }}) <> 0;

create or replace macro {{ schema }}.in_category(mask, category) as
    (mask::ubigint & case lower(category)
        {% for category, members in categories.items() %}
        when {{ category | lower }}
            then 0{% for location in locations %} + {{ 2 ** loop.index0 * (location in members) }}{% endfor %}

        {% endfor %}
        else error('"' || category || {{ '" is none of: ' + categories | join(", ") }})
    end::ubigint) <> 0;
