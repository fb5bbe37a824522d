{# CORUM's complexes. One row per complex, in which "None" is an empty cell. #}
select *, case when {{ field.id }} = 'None' then 'no id' end as pysuba_left_out
from ({{ cells }}) as cells
