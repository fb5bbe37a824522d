{# A table's columns, with what they were in MySQL if the table came from a dump. One row per column, in order. #}
with recorded as (
{% if from_dump %}
    select column_name, mysql_type, collation_name, members, table_definition
    from {{ database | identifier }}.pysuba.mysql_columns
    where lower(table_name) = lower({{ table }})
{% else %}
    select '' as column_name, '' as mysql_type, '' as collation_name, [''] as members, '' as table_definition
    where false
{% endif %}
),

declared as (
    select unnest(
        from_json(table_definition, '{"columns": [{"name": "varchar", "size": "bigint", "scale": "integer"}]}').columns,
        recursive := true
    )
    from recorded
)

select
    columns.column_name, columns.data_type,
    recorded.mysql_type, recorded.collation_name, recorded.members, declared.size, declared.scale
from duckdb_columns() as columns
left join recorded on lower(recorded.column_name) = lower(columns.column_name)
left join declared on lower(declared.name) = lower(columns.column_name)
where columns.database_name = {{ database }} and columns.schema_name = {{ schema }} and columns.table_name = {{ table }}
order by columns.column_index
