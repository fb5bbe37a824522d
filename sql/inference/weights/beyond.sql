{# How many values one feature has, and then how many lie outside each pair of `bounds`. One row. 0 is on any scale. #}
select count(*){% for low, high in bounds %}, count(case when not value between {{ low }} and {{ high }} then 1 end){% endfor %}

from (
    select (value - {{ feature.zero }}) / {{ feature.unit }} as value
    from pysuba.feature_rows
    where source = {{ feature.source }} and feature = {{ feature.name }} and value <> 0
) as scaled
