{# PSI-MITAB interactions, with the pair, the paper and the score drawn out in front of the file's own columns.
   One row per usable interaction and PubMed id, and one per interaction that is left out.
   Reads: cells, whose columns `field` names. An entry is database:value(description), and "|" joins entries. #}

{# An interactor's first identifier, or its first in the namespace: a database, or a description such as "gene name".
   Outside the main column, an entry with a description is a name, not that database's identifier. #}
{% macro interactor(side) -%}
    {% set value = '("+[^"]+"|[^|("]+)' %}
    {% set entries %}concat_ws('|', {{ field["id_" + side] }}, {{ field["alt_ids_" + side] }}, {{ field["aliases_" + side] }}){% endset %}
    trim(coalesce(
        {% if namespace %}
        {{ found(field["id_" + side], '(?i)(?:^|\\|)"?(?:' + spelling + ')"?:' + value) }},
        {{ found(entries, '(?i)\\|"?(?:' + spelling + ')"?:' + value + '"*(?:\\||$)') }},
        {{ found(entries, '(?i)(?:^|\\|)[^:|]+:' + value + '"*\\("*(?:' + spelling + ')"*\\)') }}
        {% else %}
        {{ found(field["id_" + side], '^[^:]+:' + value) }}
        {% endif %}
    ), '" ')
{%- endmacro %}

{% macro found(text, pattern) -%}
    nullif(regexp_extract({{ text }}, {{ pattern }}, 1), '')
{%- endmacro %}

{% macro either(condition) -%}
    ({{ condition("a") }} or {{ condition("b") }})
{%- endmacro %}

{% macro is_complex(side) -%}
    regexp_matches({{ field["id_" + side] }}, '(?i)^complex( portal)?:')
    or regexp_matches({{ field["type_" + side] }}, 'MI:031[45]|(?i)complex')
{%- endmacro %}

{# Any stated type but protein, peptide, unknown participant and unspecified. #}
{% macro is_other_molecule(side) -%}
    regexp_matches({{ field["id_" + side] }}, '(?i)^(chebi|chembl|pubchem|rnacentral)[^:]*:')
    or (contains({{ field["type_" + side] }}, 'MI:') and not regexp_matches({{ field["type_" + side] }}, 'MI:(032[679]|0000)'))
{%- endmacro %}

with cells as ({{ cells }}),

interactions as (
    select
        {{ interactor("a") }} as a,
        {{ interactor("b") }} as b,
        list_distinct(regexp_extract_all({{ field.publications }}, '(?i)pubmed:"*([^|("]+)', 1)) as pysuba_papers,
        coalesce(
            {{ found(field.confidence, '(?i)miscore:"*([0-9][0-9.eE+-]*)') }},
            {{ found(field.confidence, '(?i)(?:^|\\|)score:"*(-?[0-9][0-9.eE+-]*)') }}
        ) as score,
        cells.*,
        case
            when {{ either(is_complex) }} then 'complex'
            when contains({{ field.method }}, 'MI:0254') or regexp_matches(
                {{ field.interaction_type }},
                '(?i)MI:(0208|079[469]|236[89]|237[0-8]|2402)|genetic|synthetic|suppressi|epistasis|phenotypic|dosage'
            ) then 'genetic'
            when {{ either(is_other_molecule) }} then 'nonprotein'
            {# A functional association, or a predicted interaction. #}
            when regexp_matches({{ field.interaction_type }}, 'MI:(2286|1110)') then 'nonphysical'
        end as pysuba_kind
    from cells
),

judged as (
    select
        *,
        case
            {% if "negative" not in include %}
            when lower({{ field.negative }}) = 'true' then 'negative result'
            {% endif %}
            when pysuba_kind not in ({{ include + [""] }}) then case pysuba_kind
                when 'complex' then 'complex node'
                when 'genetic' then 'genetic interaction'
                when 'nonprotein' then 'not a protein'
                else 'non-physical interaction'
            end
            when {{ field.id_a }} = '-' or {{ field.id_b }} = '-' then 'no partner'
            when a is null or b is null then {{ "no " + namespace + " identifier" if namespace else "malformed cell" }}
        end as pysuba_left_out
    from interactions
)

select
    a,
    b,
    unnest(case
        when len(pysuba_papers) > 1 and pysuba_left_out is null then list_sort(pysuba_papers)
        else [coalesce(pysuba_papers[1], nullif(split_part({{ field.publications }}, '|', 1), '-'))]
    end) as paper,
    * exclude (a, b, pysuba_papers, pysuba_kind)
from judged
