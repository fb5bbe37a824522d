{# UniProt's location comments. One row per (entry, location, paper), and one for an entry that has no location.
   A comment is "SUBCELLULAR LOCATION: [Isoform 2]: Nucleus, nucleolus {ECO:0000269|PubMed:1}; Topology. Cytoplasm.
   Note=Prose." `codes` are the evidence codes that count, if not all do. #}
{% from "io/readers/macros.sql" import uniprot_names %}
with entries as (
    select *, {{ uniprot_names(field) }} from ({{ cells }}) as cells
),

{# A note is prose, which often names places where the protein is not. #}
statements as (
    select *, unnest(coalesce(nullif(flatten(list_transform(
        string_split(replace({{ field.comment }}, chr(160), ' '), 'SUBCELLULAR LOCATION:'),
        lambda comment: regexp_extract_all(
            regexp_replace(regexp_replace(comment, '(?s)Note=.*', ''), '^[^{]*: ', ''), '[A-Za-z](?:[^.{]|\{[^}]*\})*'
        )
    )), []), [null])) as pysuba_statement
    from entries
),

{# What follows a semicolon is the topology, with evidence of its own. #}
parsed as (
    select
        *,
        trim(regexp_extract(pysuba_statement, '^[^{;]*')) as pysuba_path,
        regexp_extract(pysuba_statement, '^[^{;]*\{([^}]*)', 1) as pysuba_evidence
    from statements
)

select
    * exclude (pysuba_statement, pysuba_path, pysuba_evidence),
    replace(nullif(pysuba_path, 'Membrane'), ', ', ' > ') as location,  {# "Membrane" alone names no compartment #}
    unnest(coalesce(nullif(list_sort(list_distinct(regexp_extract_all(pysuba_evidence, 'PubMed:([0-9]+)', 1))), []), [null]))
        as paper,
    nullif(array_to_string(list_sort(list_distinct(regexp_extract_all(pysuba_evidence, 'ECO:[0-9]+'))), ','), '') as evidence,
    {% if codes %}
    case
        when not regexp_matches(coalesce(pysuba_evidence, ''), {{ "|".join(codes) }})
        then {{ "no evidence code " + " or ".join(codes) }}
    end
    {% else %}null::varchar
    {% endif %} as pysuba_left_out
from parsed
