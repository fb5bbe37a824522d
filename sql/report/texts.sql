{# All the text of the listed entries, as one JSON object of lists. Statement 0 is silence. Reads: shown, said. #}
with statements as (
    select statement, words, papers, further_papers from {{ said }}
    union all
    select 0, 'nothing', null, 0
)

select json_object(
    'ids', (select list([{{ ids }}] order by place) from {{ shown }}),
    'calls', (select list("call" order by place) from {{ shown }}),
    'informed', (select list(cast(probability is not null as integer) order by place) from {{ shown }}),
    'statements', (select list(json_array(words, papers, further_papers) order by statement) from statements)
)
