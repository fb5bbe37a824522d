{# The ids in a list that a user gave. One row per cell. #}
{% for role in ids %}
select {{ role | identifier }} as id from {{ rows }} as listed where left_out is null and {{ role | identifier }} is not null
{{ union_all(loop) }}
{% endfor %}
