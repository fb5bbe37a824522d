{# Each protein's family, which is its largest group if it is in any, and the fold of its groups. One row per protein. #}
select families.protein, coalesce(sides.family, families.family) as family, side
from {{ families }} as families
left join {{ sides }} as sides on sides.protein = families.protein
