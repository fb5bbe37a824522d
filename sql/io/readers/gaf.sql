{# GO annotations, with the protein, its location and the paper drawn out in front of the file's own columns.
   One row per annotation. Reads: cells(GAF's 17 fields), terms(go_id, term, location). #}
with cells as ({{ cells }}),

annotations as (
    select
        nullif(split_part({{ id }}, '|', 1), '') as id,
        terms.location,
        coalesce(nullif(regexp_extract(reference, 'PMID:([0-9]+)', 1), ''), split_part(reference, '|', 1)) as paper,
        terms.term,
        cells.*
    from cells
    left join {{ terms }} as terms on terms.go_id = upper(cells.go_id)
    where not starts_with(coalesce(db, ''), '!')
),

judged as (
    select
        *,
        case
            when go_id is null or evidence is null or aspect is null then 'malformed cell'
            when upper(aspect) <> 'C' then 'not a cellular component'
            {# Some providers type every protein as its gene. #}
            when not regexp_full_match(
                object_type, '(?i)protein(.structure)?|polypeptide|(protein.coding.|transposable.element.)?gene|gene.product'
            ) then 'not a protein'
            when regexp_matches(qualifier, '(?i)\bNOT\b') then 'NOT annotation'
            when upper(evidence) not in ({{ codes + [""] }}) then 'evidence code ' || evidence
            {% if "colocalizes" not in include %}
            when qualifier ilike '%colocalizes_with%' then 'colocalizes_with annotation'
            {% endif %}
            when id is null then 'no identifier'
            when {{ needs_location }} and location is null then 'unmapped GO term'
        end as pysuba_left_out
    from annotations
)

{# GO's cytoplasm holds the `organelles`, so for a protein that is in one of them it does not mean the cytosol. #}
select * replace (
    case
        when pysuba_left_out is null and upper(go_id) = 'GO:0005737' and id in (
            select id from judged
            where pysuba_left_out is null and list_has_any(string_split(location, ','), [{{ organelles }}])
        ) then 'cytoplasm, for a protein in an organelle'
        else pysuba_left_out
    end as pysuba_left_out
)
from judged
