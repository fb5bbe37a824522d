{# Ways to read the table `mentions`. `masks` lists (input, block, mask), where a mask has the bits of an input's scans. #}

{% macro seen_by(scans) -%}
    (false{% for scan in scans %} or (block = {{ scan.block }} and {{ overlaps("scans", scan.bit | literal) }}){% endfor %})
{%- endmacro %}

{# One row per spelling, with whether it is in the universe, and whether it may list a complex's members. #}
{% macro cells(scans) -%}
    {% set members = seen_by(scans | selectattr("members")) %}
    {% if scans[-1].block > 0 %}
    (select spelling, bool_or(scored <> 0) as scored, bool_or({{ members }}) as members from pysuba.mentions group by spelling)
    {% else %}
    (select spelling, scored <> 0 as scored, {{ members }} as members from pysuba.mentions)
    {% endif %}
{%- endmacro %}

{# Joins the rows of `table`, which have a block and its scans, to each input that they were seen in. #}
{% macro join_inputs(table, masks) -%}
    join {{ rows_of({"input": "integer", "block": "integer", "mask": "bigint"}, masks) }} as inputs
        on inputs.block = {{ table | sql }}.block and {{ overlaps(table + ".scans", "inputs.mask") }}
{%- endmacro %}

{# The mentions, and those of the rows that the inputs in `reread` really use, each in a block of its own. #}
{% macro mentions(reread) -%}
    (select spelling, block, scans from pysuba.mentions
    {% for block, input in reread.items() %}{% for role in input.ids %}
    union all
    select distinct {{ role | identifier }}, {{ block }}, 1 from {{ input.only(role) }} as given where left_out is null
    {% endfor %}{% endfor %})
{%- endmacro %}
