{# The rows of a table whose `column` may name a gold protein. It may keep too many, but never too few.
   The test is looser and far cheaper than tidying every id: an id is also kept if it has a space at an end, which
   is worth a look only if it is longer than the shortest gold id. #}
{% macro gene(id) %}{% if merge %}split_part({{ id }}, '.', 1){% else %}{{ id }}{% endif %}{% endmacro %}
{% set id %}cast({{ column | identifier }} as varchar){% endset %}
with wanted as (
    select {{ gene(tidy_id("id")) }} as id from {{ gold }} as gold where trim(id) <> ''
)

select *
from {{ table.sql }} as given
{% if table.columns[column] not in ("DOUBLE", "FLOAT") %}
where upper({{ gene(id) }}) in (select upper(id) from wanted)
    or case when bit_length({{ id }}) > (select 8 * min(length(id)) from wanted) then
        {{ id }} not between '!' and '~'
        {% for space in " \t\r\n\f\u00a0" %}
        or {{ id }} like {{ "%" + space }}
        {% endfor %}
    end
{% endif %}
