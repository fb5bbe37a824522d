{# Copies a loaded table into the kept file, with what is recorded about its columns. #}
create or replace table data.main.{{ name | identifier }} as from memory.main.{{ name | identifier }};
comment on table data.main.{{ name | identifier }} is {{ comment }};
{% if described %}
delete from data.pysuba.mysql_columns where lower(table_name) = lower({{ name }});
insert into data.pysuba.mysql_columns by name from memory.pysuba.mysql_columns where table_name = {{ name }};
{% endif %}
