{# A quick look for anything that needs a closer one. One row: whether any spelling may be more than one bare id,
   whether any may be a date, and whether any two differ only in case. A slash joins only members and accessions. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% set name = gene_of("spelling") if merge else "spelling" | sql %}
select
    bool_or(regexp_matches(spelling, {{ patterns.not_plain }})
        and (members or regexp_matches(spelling, '(?i)[^a-z0-9_./-]|[0-9cw]/|^(?:sp|tr)_'))),
    bool_or(regexp_matches(spelling, '^[0-9]|^[A-Za-z]{3,9}[.]?[-/.][0-9]{2}')),
    count(distinct {{ name }}) > count(distinct upper({{ name }}))
from (select distinct spelling, members from pysuba.mentions) as spellings
