{# The first two columns of MySQL's DESCRIBE. One row per column. Reads: the query in columns.sql. #}
with described as (
    select
        column_name,
        coalesce(mysql_type, lower(data_type)) as type_name,
        coalesce(
            array_to_string(['''' || replace(member, '''', '''''') || '''' for member in members], ','),
            size || coalesce(',' || scale, '')
        ) as arguments
    from ({{ columns }})
)

select
    column_name as "Field",
    replace(type_name, ' unsigned', '') || coalesce('(' || arguments || ')', '')
        || if(type_name like '% unsigned', ' unsigned', '') as "Type"
from described
