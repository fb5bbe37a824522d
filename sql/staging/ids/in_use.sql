{# Which of these spellings stand in a row that is not left out. One row each. #}
select distinct {{ role | identifier }}
from {{ rows }} as input
where left_out is null and {{ role | identifier }} in ({{ spellings }})
