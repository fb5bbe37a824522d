{# An input's rows, with its columns typed and named by role, and the reason why any row is left out.
   One row per row of the input, or per paper where a row lists several. #}
{% import "staging/ids/patterns.sql" as patterns %}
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

{% macro paper(value) -%}
    nullif(regexp_replace(lower({{ single_spaced(value) }}), '^(pubmed|pmid):? *|[.]0$', '', 'g'), '')
{%- endmacro %}

{% macro refuse(role, cell, name, advice) -%}
    error(concat({{ input.riders.get(role, input).what }}, ' has "', {{ cell }}, '" in its column ', {{ name }},
        {% for id in input.ids %}
        {{ " (for " if loop.first else " and " }}, {{ text(id) }}, {{ ")" if loop.last else "" }},
        {% endfor %}
        {{ advice }}))
{%- endmacro %}

{% macro parsed(role, cell, name) -%}
    coalesce(
        try_cast({{ cell }} as double),
        {{ as_number(cell, input.table.decimal_comma) }},
        case when left_out is null and lower(trim({{ cell }})) not in ({{ blanks }})
            then {{ refuse(role, cell, name, ", which is not a number. Correct it, or leave the row out with where.") }}
        end
    )
{%- endmacro %}

{% macro number(role) -%}
    {% set type = input.table.columns[input.roles[role]] %}
    {% if type == "VARCHAR" %}{{ parsed(role, column(role), input.roles[role]) }}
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
        {% if input.values_are_text %}list_transform(pysuba_values, lambda cell: {{ parsed("values", "cell" | sql, name) }})
        {% else %}pysuba_values
        {% endif %},
        lambda number: case when abs(number) < cast('inf' as double) then number end
    )
{%- endmacro %}

{# A cell that lists several PubMed ids gives a row for each. #}
{% macro each_paper(cell) -%}
    {% set id = "((pubmed|pmid):? *)?[0-9]{4,}" %}
    unnest(case
        when regexp_matches({{ cell }}, {{ "(?i)^ *%s([;,|/ ]+%s)+[;,| ]*$" % (id, id) }})
        then regexp_extract_all({{ cell }}, '[0-9]+', 0)
        else [{{ cell }}]
    end)
{%- endmacro %}

{% macro filtered() -%}
    select
        {% if "values" in roles and input.values %}{{ value_cells() }} as pysuba_values,{% endif %}

        {% for name in input.columns %}
        {% if name == input.packed_papers and ("paper" in roles or input.excluded) %}
        {{ each_paper(name | identifier) }} as
        {% endif %}
        {{ name | identifier }},
        {% endfor %}
        {% set totals = input.ids and ("location" in input.roles or "label" in input.roles) %}
        {% if input.table.left_out or input.condition or totals %}
        case
            {% if totals %}{# or its count would be refused as a location or a label #}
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
        coalesce(left_out, case {{ paper(text("paper")) }}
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
    {% elif role == "score" and role in input.form.optional %}{{ as_number(text(role), input.table.decimal_comma) }}
    {% elif role in number_roles or role in input.riders %}{{ number(role) }}
    {% elif input.is_number(role) %}{{ column(role) }}
    {% elif role == "paper" and not input.table.columns[input.roles[role]].endswith(("INT", "INTEGER")) %}
        {{ paper(text(role)) }}
    {% elif role == "location" and input.members %}{{ names_of(column(role), input.members) }}
    {% elif role in ("complex", "group") %}nullif(upper({{ single_spaced(text(role)) }}), '')
    {% elif role == "label" %}
    case
        when lower(trim({{ text(role) }})) in ({{ label_words.positive }}) then 1
        when lower(trim({{ text(role) }})) in ({{ label_words.negative }}) then 2
        when left_out is null and lower(trim({{ text(role) }})) not in ({{ blanks }})
            then {{ refuse(role, text(role), input.roles[role], ", which is not a label. Write 1 or 0, true or false, or positive or negative.") }}
    end
    {% elif role in input.ids or role in ("location", "alias", "paper") %}{{ text(role) }}
    {% else %}case when lower({{ single_spaced(text(role)) }}) not in ({{ no_text }}) then {{ single_spaced(text(role)) }} end
    {% endif %} as {{ role | identifier }},
    {% endfor %}
    left_out
from ({{ less_excluded_papers() if input.excluded else filtered() }}) as given
