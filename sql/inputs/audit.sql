{# What became of every row. One row per (input, reason), where no reason means that the rows were used. #}
{% for table in tables %}
select source, left_out, count(*) as row_count from {{ table }} group by source, left_out
{% if not loop.last %}union all{% endif %}

{% endfor %}
