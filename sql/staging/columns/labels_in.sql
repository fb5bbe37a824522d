{# The commonest words in a column that may hold labels. One row each: the word, its class or NULL, and its rows.
   The rest come last, as one word. A dash is a blank, unless the column also has plus signs. #}
{% from "staging/blanks.sql" import words as blanks %}
{% from "staging/label_words.sql" import class_of %}
with words as (
    select lower(trim(cast({{ column | identifier }} as varchar))) as word, count(*) as row_count
    from {{ table }} as given
    {% if where %}where {{ where }}{% endif %}

    group by 1
),

ranked as (
    select *, row_number() over (order by row_count desc, word) <= 12 as is_common
    from words
    where word not in ({{ blanks }}) or (word = '-' and exists (select 1 from words where word = '+'))
)

select word, case when word = '-' then 2 else {{ class_of("word", own) }} end, row_count from ranked where is_common
union all
select '…', null, sum(row_count) from ranked where not is_common having count(*) > 0
