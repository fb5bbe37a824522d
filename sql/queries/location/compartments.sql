{# How many proteins are called in each compartment, and how many the probabilities expect there. #}
{% for category in category_names %}
select
    {{ category }} as category,
    count(*) filter (list_contains(string_split("call", ','), {{ category }})) as called,
    count(*) filter (split_part("call", ',', 1) = {{ category }}) as likeliest,
    coalesce(sum({{ category | identifier }}) filter (probability is not null), 0) as expected
from {{ calls }}
{{ union_all(loop) }}
{% endfor %}
