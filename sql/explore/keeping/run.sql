{# Puts this run's tables in the place of an earlier run's. #}
create schema if not exists data.pysuba;
{% for name in earlier %}
drop table if exists data.pysuba.{{ name | identifier }};
{% endfor %}
{% for name, comment in comments.items() %}
create table data.pysuba.{{ name | identifier }} as from memory.pysuba.{{ name | identifier }};
comment on table data.pysuba.{{ name | identifier }} is {{ comment }};
{% endfor %}
