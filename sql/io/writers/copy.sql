{# Copies rows to a file as json or parquet. #}
{% import "io/writers/macros.sql" as cell %}
copy (
    select
        {% for column in columns %}
        {{ cell.finite(column) if format == "json" else column.value }} as {{ column.name | identifier }},
        {% endfor %}
    from {{ rows }}
) to {{ path }} ({% if format == "json" %}format json, array true, compression 'none'{% else %}format parquet{% endif %})
