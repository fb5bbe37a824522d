{# The rows of a table whose `column` may name a gold protein. It may keep too many, but never too few.
   The test is looser and far cheaper than resolving every id: a cell is also kept if it is more than one plain id,
   which is worth a look only if it is longer than the shortest gold id. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% set id %}cast({{ column | identifier }} as varchar){% endset %}
with words as (
    select {{ tidy_id("id") }} as id from {{ gold }} as gold
    {% for word in ("[A-Za-z0-9_.-]+", "[A-Za-z0-9.-]+") %}
    union all
    select unnest(regexp_extract_all(id, {{ word }}, 0)) from {{ gold }} as gold
    {% endfor %}
),

wanted as (
    select {{ gene_of("id") if merge else "id" | sql }} as id from words where id <> ''
),

shortest as (
    select min(length(id)) as pysuba_size from wanted
)

{# Where isoforms are merged, it is enough that the ids start alike. #}
{% macro key(id) %}upper({% if merge %}left({{ id }}, pysuba_size){% else %}{{ id }}{% endif %}){% endmacro %}
select given.*
from {{ table.sql }} as given
{% if table.columns[column] not in ("DOUBLE", "FLOAT") %}
cross join shortest
where {{ key(id) }} in (select {{ key("id" | sql) }} from wanted cross join shortest)
    or case when bit_length({{ id }}) > 8 * pysuba_size then regexp_matches({{ id }}, {{ patterns.not_plain }}) end
{% endif %}
