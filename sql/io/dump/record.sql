{# Records the columns of the tables just loaded, in place of what was known of tables with those names.
   `definitions` is a JSON list with an item for each table. #}
{% set mysql_columns %}{{ home | identifier }}.pysuba.mysql_columns{% endset %}
delete from {{ mysql_columns }}
where lower(table_name) in (select lower(unnest(json_extract_string({{ definitions }}, '$[*].name'))));

insert into {{ mysql_columns }} by name
with tables as (
    select unnest(from_json({{ definitions }}, '[{
        "name": "varchar",
        "columns": [{"name": "varchar", "type": "varchar", "collation": "varchar", "members": ["varchar"]}],
        "whole": "json"
    }]')) as definition
),

columns as (
    select definition, unnest(definition.columns) as described, generate_subscripts(definition.columns, 1) as position
    from tables
)

select
    definition.name as table_name,
    described.name as column_name,
    described.type as mysql_type,
    described.collation as collation_name,
    described.members,
    case when position = 1 then definition.whole end as table_definition
from columns
