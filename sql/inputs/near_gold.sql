{# The rows of a table whose `column` may name a gold protein. It may keep too many, but never too few.
   The test is looser and far cheaper than tidying every id: any id with a space at an end is kept. #}
{% macro loosely(id) %}upper({% if merge %}split_part({{ id }}, '.', 1){% else %}{{ id }}{% endif %}){% endmacro %}
{% set id %}cast({{ column | identifier }} as varchar){% endset %}
select *
from {{ table.sql }} as given
where {{ loosely(id) }} in (select {{ loosely(tidy_id("id")) }} from {{ gold }} as gold)
    or {{ id }} not between '!' and '~'
    {% for space in " \t\r\n\u00a0" %}
    or {{ id }} like {{ "%" + space }}
    {% endfor %}
    {% if table.columns[column] in ("DOUBLE", "FLOAT") %}
    or true
    {% endif %}
