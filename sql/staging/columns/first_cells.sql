{# The first rows of a table, as text. #}
select {% for column in columns %}cast({{ column | identifier }} as varchar){{ comma(loop) }}{% endfor %}

from {{ table }} as given
limit {{ most }}
