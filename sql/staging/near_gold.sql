{# The rows of a table whose `column` may name a gold protein. It may keep too many, but never too few.
   The test is looser and far cheaper than resolving every id: a cell is also kept if it is more than one plain id,
   which is worth a look only if it is longer than the shortest gold id. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% macro gene(id) %}{% if merge %}split_part(split_part({{ id }}, '.', 1), '-', 1){% else %}{{ id }}{% endif %}{% endmacro %}
{% set id %}cast({{ column | identifier }} as varchar){% endset %}
with words as (
    select {{ tidy_id("id") }} as id from {{ gold }} as gold
    {% for word in ("[A-Za-z0-9_.-]+", "[A-Za-z0-9.-]+") %}
    union all
    select unnest(regexp_extract_all(id, {{ word }}, 0)) from {{ gold }} as gold
    {% endfor %}
),

wanted as (
    select {{ gene("id" | sql) }} as id from words where id <> ''
)

select *
from {{ table.sql }} as given
{% if table.columns[column] not in ("DOUBLE", "FLOAT") %}
where upper({{ gene(id) }}) in (select upper(id) from wanted)
    or case when bit_length({{ id }}) > (select 8 * min(length(id)) from wanted)
        then regexp_matches({{ id }}, {{ patterns.not_plain }}) end
{% endif %}
