{# The names in each spelling of any input. One row per (spelling, name). #}
{% import "staging/ids/patterns.sql" as patterns %}
{% from "staging/ids/names.sql" import key_of, names, plain_names %}
{% import "staging/ids/seen.sql" as seen %}
{% set cells = seen.cells(scans) %}
{% set known = "pysuba.listed_aliases" | sql if aliased else rows_of({"key": "varchar"}, []) %}
select spelling, scored, entry, name, {{ key_of("name", matching) }} as key
from (
    {% if packed %}{{ names(cells, known, matching, universe_given) }}
    {% else %}{{ plain_names(cells, matching) }}
    {% endif %}
) as names
where name not in ('', '-', 'NA', 'N/A', '#N/A', '<NA>', 'NaN', 'None', 'NULL')  {# but flies have genes na and nan #}
    and not regexp_matches(name, {{ patterns.total }})
