{# COMPARTMENTS, with each term's location and its confidence of 0 to 5 as a score of 0 to 1. One row per row of the file.
   Every ancestor of a term has a row too, so the cytoplasm's says nothing about the cytosol. #}
with cells as ({{ cells }}),

located as (
    select cells.*, terms.location, {{ as_number("confidence", decimal_comma) }} / 5 as score
    from cells
    left join {{ terms }} as terms on terms.go_id = upper(cells.go_id)
    where not starts_with(coalesce(id, ''), '#')
)

select
    *,
    case
        when score is null then 'malformed cell'
        when go_id = 'GO:0005737' then 'cytoplasm, which holds the organelles'
        when location is null then 'unmapped GO term'
        when {{ gold }} and score < 0.8 then 'confidence below 4'
    end as pysuba_left_out
from located
