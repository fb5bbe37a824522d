{# Several measurements of each protein: fractions, ratios, or an embedding. One row per protein and column with a number.
   A protein with several rows, such as merged isoforms, gets each column's median.
   roles: id, values
   family: gaussian #}
{% macro left_out() %}
    when len(list_filter("values", lambda number: number is not null)) = 0 then 'no values'
{% endmacro %}
{% macro cells(proteins) %}
    select entity, unnest([{{ value_names }}]) as feature, unnest("values") as value
    from {{ evidence }} as evidence
    where entity in (select entity from {{ evidence }} as evidence group by entity having {{ proteins | sql }})
{% endmacro %}
{{ cells("count(*) = 1") }}
union all
select entity, feature, median(value) from ({{ cells("count(*) > 1") }}) as repeated group by entity, feature
