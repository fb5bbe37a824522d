{# An input's rows, with its columns typed and named by role, and the reason why any row is left out.
   One row per row of the input, or per paper where a row lists several. #}
{% macro column(role) %}{{ input.roles[role] | identifier }}{% endmacro %}

{% macro text(role) -%}
    {% set type = input.table.columns[input.roles[role]] %}
    {% if type == "VARCHAR" %}{{ column(role) }}
    {% elif type in ("DOUBLE", "FLOAT") %}regexp_replace(cast({{ column(role) }} as varchar), '[.]0$', '')
    {% elif type.endswith("[]") %}array_to_string({{ column(role) }}, ',')
    {% else %}cast({{ column(role) }} as varchar)
    {% endif %}
{%- endmacro %}

{% macro paper(value) -%}
    nullif(regexp_replace(lower({{ single_spaced(value) }}), '^(pubmed|pmid):? *|[.]0$', '', 'g'), '')
{%- endmacro %}

{% macro refuse(role, advice) -%}
    error(concat({{ input.riders.get(role, input).what }}, ' has "', {{ text(role) }}, '" in its column ', {{ input.roles[role] }},
        {% for id in input.ids %}
        {{ " (for " if loop.first else " and " }}, {{ text(id) }}, {{ ")" if loop.last else "" }},
        {% endfor %}
        {{ advice }}))
{%- endmacro %}

{% macro number(role) -%}
    {% set type = input.table.columns[input.roles[role]] %}
    {% if type == "VARCHAR" %}
    coalesce(
        try_cast({{ column(role) }} as double),
        {{ as_number(column(role), input.table.decimal_comma) }},
        case when left_out is null and lower(trim({{ column(role) }})) not in ({{ blanks }})
            then {{ refuse(role, ", which is not a number. Correct it, or leave the row out with where.") }} end
    )
    {% else %}{# a FLOAT goes by way of its digits, so that 0.8 stays 0.8 #}
    cast({{ text(role) if type == "FLOAT" else column(role) }} as double)
    {% endif %}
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
        {% for name in input.roles.values() | unique %}
        {% if name == input.packed_papers and ("paper" in roles or input.excluded) %}
        {{ each_paper(name | identifier) }} as
        {% endif %}
        {{ name | identifier }},
        {% endfor %}
        {% if input.table.left_out or input.condition %}
        case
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
        {{ input.roles.values() | unique | map("identifier") | join(", ") }},
        coalesce(left_out, case {{ paper(text("paper")) }}
            {% for excluded in input.excluded %}
            when {{ paper(excluded | string | literal) }} then {{ "excluded paper %s" % excluded }}
            {% endfor %}
        end) as left_out
    from ({{ filtered() }}) as filtered
{%- endmacro %}

{% set blanks = ["", "-", ".", "na", "nan", "n/a", "#n/a", "null", "none", "\\n"] %}
select
    {{ input.number }} as source,
    {% for role in roles %}
    {% if role not in input.roles %}cast(null as {% if role == "paper" %}varchar{% else %}double{% endif %})
    {% elif role == "score" and role in input.form.optional %}{{ as_number(text(role), input.table.decimal_comma) }}
    {% elif role in ("score", "rank", "ave", "weight") or role in input.riders %}{{ number(role) }}
    {% elif role == "paper" and not input.table.columns[input.roles[role]].endswith(("INT", "INTEGER")) %}
        {{ paper(text(role)) }}
    {% elif role == "location" and input.members %}{{ names_of(column(role), input.members) }}
    {% elif role in ("complex", "group") %}nullif(upper({{ single_spaced(text(role)) }}), '')
    {% elif role == "label" %}
    case
        when lower(trim({{ text(role) }})) in ({{ label_words.positive }}) then 1
        when lower(trim({{ text(role) }})) in ({{ label_words.negative }}) then 2
        when left_out is null and lower(trim({{ text(role) }})) not in ({{ blanks }})
            then {{ refuse(role, ", which is not a label. Write 1 or 0, true or false, or positive or negative.") }}
    end
    {% else %}{{ text(role) }}
    {% endif %} as {{ role | identifier }},
    {% endfor %}
    left_out
from ({{ less_excluded_papers() if input.excluded else filtered() }}) as given
