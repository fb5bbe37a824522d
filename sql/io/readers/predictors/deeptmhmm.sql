{# DeepTMHMM's TMRs.gff3, with a line for each stretch ("P1 TMhelix 12 34"), or its predicted_topologies.3line,
   in which ">P1 | SP+TM" is followed by two lines of letters. One row per protein. Reads: cells(line). #}
{% from "io/readers/macros.sql" import topology, words %}
{% call topology() %}
    select
        parsed.id,
        parsed.part in ('signal', 'SP', 'SP+TM') as signal,
        parsed.part in ('TMhelix', 'TM', 'SP+TM') as helix,
        parsed.part in ('Beta sheet', 'BETA') as barrel
    from (
        select regexp_extract(
            line, '^>?(.+?) (?:\| )?(inside|outside|periplasm|signal|TMhelix|Beta sheet|GLOB|SP|TM|SP\+TM|BETA)(?: \d+ \d+)?$',
            ['id', 'part']
        ) as parsed
        from ({{ words(cells) }})
        where not regexp_full_match(line, '//|[A-Z*]+')
    )
{% endcall %}
