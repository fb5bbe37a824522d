{# The summary for reading: each measure beside half the width of its interval. #}
select
    model
    {% for measure in measures %}
    , printf('%.3f ±%.3f', {{ measure | identifier }}, greatest({{ (measure + "_high") | identifier }} - {{ measure | identifier }}, {{ measure | identifier }} - {{ (measure + "_low") | identifier }})) as {{ measure | identifier }}
    {% endfor %}
from {{ summary }}
