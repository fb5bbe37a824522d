{# A quick look for anything that needs a closer one. One row: whether any spelling may be more than one bare id,
   whether any may be a date, whether letter case could matter, and whether any is a total. Most accessions are
   passed over at once. A slash joins only members and accessions. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% import "staging/ids/seen.sql" as seen %}
with odd as (
    select spelling, members, regexp_matches(spelling, {{ patterns.not_plain }}) as is_marked
    from {{ seen.cells(scans) }} as cells
    where spelling <> upper(spelling) or not regexp_matches(spelling, '^[A-Z]{1,2}[0-9][A-Z0-9_.-]*$')
)

select
    bool_or(is_marked and (members or regexp_matches(spelling, '(?i)[^a-z0-9_./-]|[0-9cw]/|^(?:sp|tr)_'))),
    bool_or(regexp_matches(spelling, '^[0-9]|^[A-Za-z]{3,9}[.]?[-/.][0-9]{2}')),
    bool_or(case when spelling <> upper(spelling) then not regexp_matches(upper(spelling), {{ "^%s$" % patterns.accession }}) end),
    bool_or(regexp_matches(spelling, {{ patterns.total }}))
from odd
