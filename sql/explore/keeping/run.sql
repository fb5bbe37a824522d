{# Puts this run's tables in the place of an earlier run's. Those that only put others into words stay views. #}
create schema if not exists data.pysuba;
{% for name, type in earlier.items() %}
drop {{ type | sql }} if exists data.pysuba.{{ name | identifier }};
{% endfor %}
{% for name, select in tables.items() %}
create table data.pysuba.{{ name | identifier }} as {{ select }};
comment on table data.pysuba.{{ name | identifier }} is {{ comments[name] }};
{% endfor %}
{% for name, select in views.items() %}
create view data.pysuba.{{ name | identifier }} as {{ select }};
comment on view data.pysuba.{{ name | identifier }} is {{ comments[name] }};
{% endfor %}
