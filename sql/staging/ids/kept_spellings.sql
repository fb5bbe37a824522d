{# The spellings of a run that was kept in format 1, with `scored` worked out from its universe. #}
select spelling, protein, id, problem, protein in (
    {% if task == "location" %}select entity from pysuba.entities
    {% else %}select unnest([{{ lower_of("entity") }}, {{ higher_of("entity") }}]) from pysuba.entities
    {% endif %}
) as scored
from pysuba.spellings
