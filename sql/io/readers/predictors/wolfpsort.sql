{# WoLF PSORT's summary, with each site's share of the nearest neighbours. One row per protein. Reads: cells(line).
   A line is "P1 nucl 9, cyto_nucl 7, cyto 3", the call first. The web site adds "details" and colons. A dual site
   repeats the counts of its two halves, so it has no column. #}
{% from "io/readers/macros.sql" import words %}
{% set entry = " (%s(?:_%s)?):? ([0-9]+(?:[.][0-9]+)?)" % (site, site) %}
with lines as ({{ words(cells) }}),

parsed as (
    select
        split_part(line, ' ', 1) as id,
        regexp_extract(line, {{ entry }}, ['site', 'votes']) as first,
        regexp_matches(line, {{ "^\\S+( details)?(%s)+$" % entry }}) as is_sound,
        {% for name in locations %}
        coalesce(try_cast(regexp_extract(line, {{ " %s:? ([0-9.]+)" % name }}, 1) as double), 0) as {{ name | identifier }},
        {% endfor %}
    from lines
),

counted as (
    select
        *,
        greatest({{ neighbours }}, list_sum([{{ locations | map("identifier") | list }}]), try_cast(first.votes as double))
            as total
    from parsed
)

select
    id,
    nullif(first.site, '') as location,
    try_cast(first.votes as double) / total as score,
    {% for name in locations %}
    {{ name | identifier }} / total as {{ name | identifier }},
    {% endfor %}
    case when not is_sound then 'malformed line' end as pysuba_left_out
from counted
