{# The AUTO_INCREMENT columns of loaded dumps. One row per column. #}
with columns as (
    select
        table_name,
        unnest(from_json(table_definition -> 'columns', '[{"name": "varchar", "auto_increment": "boolean"}]')) as described
    from {{ home | identifier }}.pysuba.mysql_columns
)

select table_name, described.name from columns where described.auto_increment
