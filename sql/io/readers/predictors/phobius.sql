{# Phobius's short form, with the number of helices and Y for a signal peptide ("P1 1 Y n5-16c21/22o537-559i"), or its
   long one, where "ID P1" is followed by "FT SIGNAL 1 21" and the like. One row per protein. Reads: cells(line). #}
{% from "io/readers/macros.sql" import topology, words %}
{% call topology() %}
    with lines as (
        select row_number() over () as position, line
        from ({{ words(cells) }})
        where not regexp_matches(line, '^(//$|SEQU?ENCE ID TM SP)')
    )

    select
        case
            when regexp_matches(line, '^(ID|FT) ')
                then last_value(nullif(regexp_extract(line, '^ID (\S+)', 1), '') ignore nulls) over (order by position)
            else regexp_extract(line, '^(.+) \d+ [Y0] \S+$', 1)
        end as id,
        regexp_matches(line, '^FT SIGNAL | \d+ Y \S+$') as signal,
        regexp_matches(line, '^FT TRANSMEM | [1-9]\d* [Y0] \S+$') as helix,
        false as barrel
    from lines
{% endcall %}
