{# The number of rows, or an error if a sheet cannot hold them. `most` is its limit on (rows, columns). #}
select case
    when count(*) > {{ most[0] }} or {{ columns | length }} > {{ most[1] }}
    then error(format(
        'unwritable: a sheet holds {:,} rows of {:,} columns at most. Use .parquet or .tsv.', {{ most }}
    ))
    else count(*)
end
from (select 1 from {{ rows }} limit {{ most[0] + 1 }})
