{# Why a reader left rows out. One row per reason. #}
select {{ table.left_out | identifier }} as reason, count(*)
from {{ table.sql }}
where reason is not null
group by all
order by all
