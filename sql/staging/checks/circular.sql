{# How a source's pairs lie against the pairs that the gold standard lists as positive. One row. #}
with listed as (
    select distinct entity from {{ source }} as source where left_out is null
),

positives as (
    select distinct entity from pysuba.input_gold where left_out is null{% if labelled %} and categories = 1{% endif %}
)

select
    count(listed.entity) as in_source,
    count(case when positives.entity is null then 1 end) as only_in_source,
    count(case when listed.entity is null then 1 end) as only_in_gold
from listed
full join positives on positives.entity = listed.entity
