{# TMHMM's short form ("P1 len=94 ExpAA=22.4 First60=22.4 PredHel=1 Topology=i7-29o") or its long one, with a line
   for each stretch ("P1 TMHMM2.0 TMhelix 7 29"). One row per protein. Reads: cells(line). #}
{% from "io/readers/macros.sql" import topology, words %}
{% call topology() %}
    select
        regexp_extract(line, '^(.+?) (len=\d+ .*PredHel=\d|TMHMM\S* \w+ \d+ \d+$)', 1) as id,
        false as signal,
        regexp_matches(line, 'PredHel=[1-9]| TMhelix ') as helix,
        false as barrel
    from ({{ words(cells) }})
{% endcall %}
