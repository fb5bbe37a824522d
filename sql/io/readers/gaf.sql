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
)

select
    *,
    case
        when go_id is null or evidence is null or aspect is null then 'malformed cell'
        when upper(aspect) <> 'C' then 'not a cellular component'
        when regexp_matches(qualifier, '(?i)\bNOT\b') then 'NOT annotation'
        when upper(evidence) not in ({{ codes + [""] }}) then 'evidence code ' || evidence
        {% if "colocalizes" not in include %}
        when qualifier ilike '%colocalizes_with%' then 'colocalizes_with annotation'
        {% endif %}
        when id is null then 'no identifier'
        when {{ needs_location }} and location is null then 'unmapped GO term'
    end as pysuba_left_out
from annotations
