{# Every spelling of an id, and where it was seen. One row per spelling and block of 62 scans, so usually one in all.
   `scans` has a bit for each scan of the block that saw it, and `scored` for each that puts it in the universe.
   This is the only step that reads every row: all the others work on distinct spellings. #}
{% set blocks = scans[-1].block > 0 %}
select spelling, {% if not blocks %}0 as {% endif %}block, bit_or(scans) as scans, bit_or(scored) as scored
from (
    {% for scan in scans %}
    {% set bit %}cast({{ scan.bit }} as bigint){% endset %}
    select
        {{ scan.role | identifier }} as spelling,
        {% if blocks %}{{ scan.block }} as block,{% endif %}

        {{ bit }} as scans,
        {% if scan.scored %}case when left_out is null then {{ bit }} else 0 end{% else %}0{% endif %} as scored
    from {{ scan.bound.only(scan.role) }} as input
    {{ union_all(loop) }}
    {% endfor %}
) as cells
group by spelling{% if blocks %}, block{% endif %}
