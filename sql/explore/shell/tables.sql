{# The user's tables, then the run's. One row each. #}
select table_name as "table", 'yours' as whose from information_schema.tables where table_schema = 'main'
union all
select unnest([{{ of_the_run }}]), 'the run''s'
order by whose desc, "table"
