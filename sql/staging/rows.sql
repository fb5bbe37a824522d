{# An input's rows, with its columns typed and named by role, and the reason why any row is left out.
   One row per row of the input, or per paper where a row lists several. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% from "staging/label_words.sql" import class_of %}
{% from "staging/papers.sql" import each_paper, paper %}
{% from "staging/blanks.sql" import words as blanks, no_text %}
{% macro column(role) %}{{ input.roles[role] | identifier }}{% endmacro %}

{% macro as_text(name) -%}
    {% set type = input.table.columns[name] %}
    {% if type == "VARCHAR" %}{{ name | identifier }}
    {% elif type in ("DOUBLE", "FLOAT") %}regexp_replace(cast({{ name | identifier }} as varchar), '[.]0$', '')
    {% elif type.endswith("[]") %}array_to_string({{ name | identifier }}, '; ')
    {% else %}cast({{ name | identifier }} as varchar)
    {% endif %}
{%- endmacro %}

{# The cells of a role that has several columns are joined as if one cell had listed them all. #}
{% macro text(role) -%}
    {% if role in input.several %}
    nullif(concat_ws('; '{% for name in input.several[role] %}, nullif(trim({{ as_text(name) }}), ''){% endfor %}), '')
    {% else %}{{ as_text(input.roles[role]) }}
    {% endif %}
{%- endmacro %}

{# A cell of a table of orthologues lists genes between commas or bars. But the bars of gi|1|emb|X| are part of one id. #}
{% macro orthologues(role) -%}
    regexp_replace({{ text(role) }}, case when regexp_matches({{ text(role) }}, '(^|[ ,;|])[A-Za-z]+[|]') then ',' else '[,|]' end, '; ', 'g')
{%- endmacro %}

{% macro refuse(cell, name, advice) -%}
    error(concat({{ input.what }}, ' has "', {{ cell }}, '" in its column ', {{ name }},
        {% for id in input.ids %}
        {{ " (for " if loop.first else " and " }}, {{ text(id) }}, {{ ")" if loop.last else "" }},
        {% endfor %}
        {{ advice }}))
{%- endmacro %}

{% macro parsed(cell, name) -%}
    coalesce(
        {{ as_number(cell, input.table.decimal_comma, input.percent_is_fraction) }},
        case when left_out is null and lower(trim({{ cell }})) not in ({{ blanks }})
            then {{ refuse(cell, name, ", which is not a number. Correct it, or leave the row out with where.") }}
        end
    )
{%- endmacro %}

{% macro number(role) -%}
    {% set type = input.table.columns[input.roles[role]] %}
    {% if type == "VARCHAR" %}{{ parsed(column(role), input.roles[role]) }}
    {% else %}{# a FLOAT goes by way of its digits, so that 0.8 stays 0.8 #}
    cast({{ text(role) if type == "FLOAT" else column(role) }} as double)
    {% endif %}
{%- endmacro %}

{# The value columns as one list, of numbers if they all hold numbers, and otherwise of text. #}
{% macro value_cells() -%}
    [{% for name in input.values %}
    cast({{ name | identifier }} as {% if input.values_are_text %}varchar{% else %}double{% endif %}){{ comma(loop) }}
    {% endfor %}]
{%- endmacro %}

{# NaN and the infinities, such as the log of nothing, count as missing. #}
{% macro values() -%}
    {% set name %}split_part({{ "\t".join(input.values) }}, {{ "\t" }}, array_position(pysuba_values, cell)){% endset %}
    list_transform(
        {% if input.values_are_text %}list_transform(pysuba_values, lambda cell: {{ parsed("cell" | sql, name) }})
        {% else %}pysuba_values
        {% endif %},
        lambda number: case when abs(number) < cast('inf' as double) then number end
    )
{%- endmacro %}

{% macro label() -%}
    {% set advice = ', which is not a label. Write 1 or 0, or give the word its class, as in names = { word = "negative" }.' %}
    nullif(coalesce(
        {{ class_of(text("label"), input.label_words) }},
        case when left_out is null and lower(trim({{ text("label") }})) not in ({{ blanks }})
            then {{ refuse(text("label"), input.roles["label"], advice) }} end
    ), 0)
{%- endmacro %}

{% macro filtered() -%}
    select
        {% if "values" in roles and input.values %}{{ value_cells() }} as pysuba_values,{% endif %}

        {% for name in input.columns %}
        {{ name | identifier }},
        {% endfor %}
        {% if "paper" in input.roles and ("paper" in roles or input.excluded) %}
        {{ each_paper(text("paper")) if input.may_pack_papers else text("paper") }} as pysuba_paper,
        {% endif %}
        {% set totals = input.may_have_totals and input.ids %}
        {% if input.table.left_out or input.condition or totals %}
        case
            {% if totals %}{# or its count would be refused as a location, a label or a number #}
            when regexp_matches({{ text(input.ids[0]) }}, {{ patterns.total }}) then 'no id'
            {% endif %}
            {% if input.table.left_out %}
            when {{ input.table.left_out | identifier }} is not null then {{ input.table.left_out | identifier }}
            {% endif %}
            {% if input.condition %}
            when not coalesce(cast({{ input.condition }} as boolean), false) then 'excluded by where'
            {% endif %}
        end
        {% else %}cast(null as varchar)
        {% endif %} as left_out
    from {{ input.table.sql }}
{%- endmacro %}

{% macro less_excluded_papers() -%}
    select
        {% if "values" in roles and input.values %}pysuba_values,{% endif %}

        {{ input.columns | map("identifier") | join(", ") }},
        pysuba_paper,
        coalesce(left_out, case {{ paper("pysuba_paper" | sql) }}
            {% for excluded in input.excluded %}
            when {{ paper(excluded | string | literal) }} then {{ "excluded paper %s" % excluded }}
            {% endfor %}
        end) as left_out
    from ({{ filtered() }}) as filtered
{%- endmacro %}

select
    {{ input.number }} as source,
    {% for role in roles %}
    {% if role not in input.roles %}cast(null as {{ ("double[]" if role == "values" else "double" if input.is_number(role) else "varchar") | sql }})
    {% elif role == "values" %}{{ values() }}
    {% elif role in number_roles %}{{ number(role) }}
    {% elif role in input.number_types %}cast({{ number(role) }} as {{ input.number_types[role] | sql }})
    {% elif input.is_number(role) %}{{ column(role) }}
    {% elif role == "paper" %}
        {{ "pysuba_paper" | sql if input.has_type(role, "INT") and not input.may_pack_papers else paper("pysuba_paper" | sql) }}
    {% elif role == "location" and input.members %}{{ names_of(column(role), input.members) }}
    {% elif role in ("complex", "group") %}nullif(upper({{ single_spaced(text(role)) }}), '')
    {% elif role == "label" %}{{ label() }}
    {% elif role in input.ids and "orthologue" in input.ids %}{{ orthologues(role) }}
    {% elif role in input.ids or role in ("location", "alias") %}{{ text(role) }}
    {% else %}case when lower({{ single_spaced(text(role)) }}) not in ({{ no_text }}) then {{ single_spaced(text(role)) }} end
    {% endif %} as {{ role | identifier }},
    {% endfor %}
    left_out
from ({{ less_excluded_papers() if input.excluded else filtered() }}) as given
