{# How many of a column's values are positive labels, negative labels, and something else. One row. #}
with words as (
    select lower(trim(cast({{ column | identifier }} as varchar))) as word from {{ table }}
)

select
    count(case when word in ({{ label_words.positive }}) then 1 end),
    count(case when word in ({{ label_words.negative }}) then 1 end),
    count(case when word not in ('', {{ label_words.positive }}, {{ label_words.negative }}) then 1 end)
from words
