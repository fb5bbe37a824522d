{# What is scored, one row each. #}
select {{ task.ids }} from ({{ task.sql.named("(select entity from pysuba.entities)" | sql) }}) as entities
