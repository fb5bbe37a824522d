{# The members of complexes that are written one a line, and numbered in that order.
   One row per (id, complex). Reads: cells(line), in which the first `labels` cells are not members. #}
{% from "io/readers/macros.sql" import split %}
{% set rest %}regexp_replace(line, {{ '^(("[^"]*"|[^%s]*)(%s|$)){%d}' % (separator, separator, labels) }}, ''){% endset %}
with cells as ({{ cells }}),

lines as (
    select {{ split(rest, separator) }} as members from cells
),

numbered as (
    select members, cast(row_number() over () as varchar) as complex from lines where len(members) > 0
)

select unnest(members) as id, complex from numbered
