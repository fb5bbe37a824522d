{# One row per input and distinct location cell: the mask of its locations, and the bits of the categories that they meet.
   Every row of evidence gets these, so they are no wider than they need be. #}
{% set type = ("smallint" if bits < 16 else "integer" if bits < 32 else "bigint") | sql %}
select
    names.source,
    names.cell,
    cast(bit_or(locations.bit) as {{ type }}) as mask,
    cast(coalesce(bit_or(categories.bit), 0) as {{ type }}) as categories
from pysuba.location_names as names
join {{ rows_of({"source": "integer", "name": "varchar", "location": "varchar"}, meanings) }} as meanings
    on meanings.source = names.source and meanings.name = names.name
join pysuba.locations on locations.location = meanings.location
left join pysuba.categories on {{ overlaps("locations.bit", "categories.mask") }}
group by names.source, names.cell
