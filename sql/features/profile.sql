{# Several measurements of each protein: fractions, ratios, or an embedding. One row per protein and column with a number.
   A protein with several rows, such as merged isoforms, gets each column's median.
   roles: id, values
   family: gaussian #}
{% macro left_out() %}
    when array_length(list_filter("values", lambda number: number is not null)) = 0 then 'no values'
{% endmacro %}
{% macro cells(having) %}
    select entity, feature, list_extract("values", value_columns.place) as value
    from {{ evidence }} as evidence
    cross join (select place, {{ as_feature("name") }} as feature from {{ value_columns }} as named) as value_columns
    where entity in (select entity from {{ evidence }} as evidence group by entity having {{ having | sql }})
{% endmacro %}
{{ cells("count(*) = 1") }}
union all
select entity, feature, median(value) from ({{ cells("count(*) > 1") }}) as repeated group by entity, feature
