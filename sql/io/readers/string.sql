{# A STRING file without the taxon in its ids: 3702.AT1G01010.1 becomes AT1G01010.1.
   One row per row of the file. Reads: cells(names). Keep to SQL that Spark can run too. #}
with cells as ({{ cells }})

select
    {% for name in names %}
    {% set column = name | identifier %}
    {% if name in prefixed %}
    case
        when {{ column }} < ':' then substring({{ column }}, position('.' in {{ column }}) + 1) {# starts with a digit #}
        else {{ column }}
    end as
    {% endif %}
    {{ column }}{% if not loop.last %},{% endif %}

    {% endfor %}
from cells
