{# Stores a file's usable rows as a table. Its comment keeps what the file's format said about the columns. #}
drop table if exists {{ home }}.main.{{ (name + "_left_out") | identifier }};
{% if recorded %}
delete from {{ home }}.pysuba.mysql_columns where lower(table_name) = {{ name }};
{% endif %}

create or replace table {{ home }}.main.{{ name | identifier }} as
select
    {% for column in table.columns %}
    {% if types.get(column) %}
    cast(replace({{ column | identifier }}, ',', '.') as {{ types[column] | sql }}) as
    {% endif %}
    {{ column | identifier }}{{ comma(loop) }}
    {% endfor %}
from {{ table.sql }}
{% if table.left_out %}
where {{ table.left_out | identifier }} is null
{% endif %};

comment on table {{ home }}.main.{{ name | identifier }} is {{ comment }};
