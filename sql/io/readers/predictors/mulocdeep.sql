{# MULocDeep's sub_cellular_prediction.txt. One row per protein. Reads: cells(line).
   A line is ">P1:  Nucleus:0.79  Cytoplasm:0.15 … prediction:Nucleus|". Its Membrane is the cell membrane. #}
{% from "io/readers/macros.sql" import words %}
with lines as ({{ words(cells) }}),

parsed as (
    select
        nullif(regexp_extract(line, '^>(.+?):? Nucleus:[0-9]', 1), '') as id,
        replace(trim(regexp_extract(line, ' prediction:(\S*)', 1), '|'), 'Membrane', 'Cell membrane') as location,
        {% for name in locations %}
        try_cast(regexp_extract(line, {{ ".* %s:(\\S+)" % name.replace("Cell m", "M") }}, 1) as double)
            as {{ name | identifier }},
        {% endfor %}
        not contains(line, ' prediction:') as pysuba_cut_off
    from lines
)

select
    * exclude (pysuba_cut_off),
    greatest({{ locations | map("identifier") | list }}) as score,
    case when id is null or pysuba_cut_off or {{ locations | map("identifier") | join(" + ") }} is null
        then 'malformed line' end as pysuba_left_out
from parsed
