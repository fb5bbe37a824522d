{# A value of a unique key that two rows share. One row, or none. As in MySQL, a key with a NULL repeats nothing. #}
{% set key = names | map("identifier") | list %}
select {{ key }}
from {{ table }}
where {% for name in key %} {{ name }} is not null and {% endfor %} true
group by all
having count(*) > 1
limit 1
