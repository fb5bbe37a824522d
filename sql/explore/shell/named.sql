{# A query's rows, with its bitmaps as names. Columns go by position, since names may repeat. #}
select
    {% for name, members in columns %}
    {% set column = "#%d" % loop.index %}
    {% if members %}
    case when {{ column | sql }} is not null then {{ names_of(column, members) }} end as {{ name | identifier }},
    {% else %}
    {{ column | sql }} as {{ name | identifier }},
    {% endif %}
    {% endfor %}
from ({{ select }})
