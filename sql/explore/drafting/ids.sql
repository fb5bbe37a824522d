{# The ids in each column that may hold some, split as a run splits them. One row per (list, key), where `list` is the
   column's place in `lists`. `gene` is the key less its isoform. #}
{% from "staging/ids/names.sql" import names %}
with listed as (
    {% for table, column, condition in lists %}
    select distinct {{ loop.index0 }} as list, cast({{ column | identifier }} as varchar) as spelling
    from {{ table }} as given
    where {{ condition }}
    {{ union_all(loop) }}
    {% endfor %}
),

named as (
    {{ names(
        "(select distinct spelling, false as scored, false as members from listed)" | sql,
        "(select '' as key)" | sql,
        {"merge": false, "exact": false}
    ) }}
)

select distinct list, upper(name) as key, upper({{ gene_of("name") }}) as gene
from listed
join named using (spelling)
where name <> ''
