{# An empty table for a MySQL one. It has no constraints: keys are checked in bulk, and zero dates become NULL. #}
create table {{ table }} (
    {% for column in columns %}
    {{ column.name | identifier }} {{ column.duckdb_type | sql }},
    {% endfor %}
)
