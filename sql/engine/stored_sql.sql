{# The SQL that the attached file holds in its views, macros and triggers. One row per definition. #}
select 'view' as kind, view_name as name, sql as definition
from duckdb_views()
where database_name = 'data'
union all
select 'macro', function_name, if(function_type = 'macro', 'select ', '') || macro_definition
from duckdb_functions()
where database_name = 'data'
union all
select 'trigger', trigger_name, sql
from duckdb_triggers()
where database_name = 'data'
order by all
