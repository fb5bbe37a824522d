{# Whether NOT NULL or AUTO_INCREMENT would make MySQL fill in a value of this column. One row if so, else none. #}
select 1
from {{ table }}
where {{ column.name | identifier }} is null {% if or_zero %} or {{ column.name | identifier }} = 0 {% endif %}

limit 1
