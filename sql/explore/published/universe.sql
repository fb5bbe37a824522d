{# What is scored, one row each. #}
select {{ ids }} from ({{ named("(select entity from pysuba.entities)" | sql) }}) as entities
