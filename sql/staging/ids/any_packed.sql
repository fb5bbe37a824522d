{# Whether any spelling may be more than one bare id. One row. A slash joins only members and accessions. #}
{% import "staging/ids/patterns.sql" as patterns %}
select count(*) > 0
from pysuba.mentions
where regexp_matches(spelling, {{ patterns.not_plain }})
    and (members or regexp_matches(spelling, '(?i)[^a-z0-9_./-]|[0-9cw]/|^(?:sp|tr)_'))
