{# One row per category: its own bit, and the mask of its locations. #}
select members.category, members.bit, bit_or(locations.bit) as mask
from {{ rows_of({"category": "varchar", "bit": "bigint", "location": "varchar"}, members) }} as members
join pysuba.locations on locations.location = members.location
group by members.category, members.bit
order by members.bit
