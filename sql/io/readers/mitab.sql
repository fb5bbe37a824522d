{# PSI-MITAB interactions, with the pair, the paper and the score drawn out in front of the file's own columns.
   One row per usable interaction and PubMed id, and one per interaction that is left out.
   Reads: cells, whose columns `field` names. An entry is database:value(description), and "|" joins entries. #}

{# An interactor's first identifier, or its first in the namespace: a database, or a description such as "gene name".
   Outside the main column, an entry with a description is a name, not that database's identifier. BioGRID also files
   bare gene names under Entrez, so an Entrez id is a number, and never comes from the column of aliases. #}
{% macro interactor(side) -%}
    {% set value = '"*([0-9]+)' if is_entrez else '("+(?:[^"\\\\]|\\\\.)+"|[^|("]+)' %}
    {% set entries %}concat_ws('|',
        {{ field["id_" + side] }}, {{ field["alt_ids_" + side] }}, {{ none if is_entrez else field["aliases_" + side] }}
    ){% endset %}
    replace(trim(replace(coalesce(
        {% if namespace %}
        {{ found(field["id_" + side], '(?i)(?:^|\\|)"?(?:' + spelling + ')"?:' + value + '"*(?:[|(]|$)') }},
        {{ found(entries, '(?i)\\|"?(?:' + spelling + ')"?:' + value + '"*(?:\\||$)') }},
        {{ found(entries, '(?i)(?:^|\\|)[^:|]+:' + value + '"*\\("*(?:' + spelling + ')"*\\)') }}
        {% else %}
        {{ found(field["id_" + side], '^[^:]+:' + value) }}
        {% endif %}
    ), '\"', chr(31)), '" '), chr(31), '"')  {# an escaped quote is part of the name #}
{%- endmacro %}

{# PSI-MI's detection methods under "interaction prediction" (MI:0063) and "genetic interference" (MI:0254),
   and its interaction types under "phenotype result" (MI:2383), with the obsolete ones. #}
{% set predicted_methods = "MI:(002[46]|003[5-7]|0046|005[78]|006[34]|008[57]|010[015]|0110|0577|117[6-8])" %}
{% set genetic_methods = "MI:(0254|0439|0441)" %}
{% set genetic_types = "MI:(0208|026[1-9]|027[0-5]|079[4-9]|080[0-2]|093[0-7]|12[7-9][0-9]|236[6-9]|23[7-9][0-9]|240[0-2])" %}

{# A row that merges several experiments stays if any of them has a method of another sort. #}
{% macro detected_only_by(methods) -%}
    case when regexp_matches({{ field.method }}, {{ methods }}) then not contains(
        regexp_replace({{ field.method }}, {{ "|".join([predicted_methods, genetic_methods, "MI:(000[01]|0686)"]) }}, '', 'g'),
        'MI:'
    ) end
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
        list_distinct(regexp_extract_all({{ field.publications }}, '(?i)pubmed"?:"*([0-9]+)', 1)) as pysuba_papers,
        coalesce(
            {{ found(field.confidence, '(?i)miscore:"*([0-9][0-9.eE+-]*)') }},
            {{ found(field.confidence, '(?i)(?:^|\\|)score:"*(-?[0-9][0-9.eE+-]*)') }}
        ) as score,
        cells.*,
        {{ field.taxon_a }} as pysuba_taxon_a,
        {{ field.taxon_b }} as pysuba_taxon_b,
        case
            when {{ either(is_complex) }} then 'complex'
            when {{ detected_only_by(genetic_methods) }} or regexp_matches(
                {{ field.interaction_type }},
                {{ "(?i)" + genetic_types + "|genetic|synthetic|suppressi|epistasis|phenotyp|dosage" }}
            ) then 'genetic'
            when {{ either(is_other_molecule) }} then 'nonprotein'
            {# A functional association, or a predicted interaction. #}
            when regexp_matches({{ field.interaction_type }}, 'MI:(2286|1110)') or {{ detected_only_by(predicted_methods) }}
                then 'nonphysical'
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

{# DIP files its own ids under PubMed, and they are no papers. #}
select
    a,
    b,
    unnest(case
        when len(pysuba_papers) > 1 and pysuba_left_out is null then list_sort(pysuba_papers)
        else [coalesce(pysuba_papers[1], list_filter(
            string_split({{ field.publications }}, '|'), lambda entry: entry <> '-' and not contains(upper(entry), 'DIP-')
        )[1])]
    end) as paper,
    * exclude (a, b, pysuba_papers, pysuba_kind)
from judged
