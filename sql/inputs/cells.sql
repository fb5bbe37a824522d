{# One row per distinct location cell: the mask of its locations, and the bits of the categories that they meet. #}
select names.cell, bit_or(locations.bit) as mask, coalesce(bit_or(categories.bit), 0) as categories
from pysuba.location_names as names
join {{ rows_of({"name": "varchar", "location": "varchar"}, meanings) }} as meanings on meanings.name = names.name
join pysuba.locations on locations.location = meanings.location
left join pysuba.categories on {{ overlaps("locations.bit", "categories.mask") }}
group by names.cell
