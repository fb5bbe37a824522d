{# Sources' coded rows as they are stored, with the reason why any is left out. One row each.
   `rules` are the `when` clauses of the kind's macro `left_out`. They may read the gold categories of a and b.
   If the run `infers` its labels, any protein of the universe may be in any category. #}
{% set ends = ["a", "b"] | select("in", ends_with_gold) | map("sql") | list %}
select
    source,
    counted,
    {% for column in columns %}
    {{ column | identifier }},
    {% endfor %}
    {% if lists_the_universe %}
    a > b as flipped,
    left_out is null as listed,
    {% endif %}
    case
        when left_out is not null then left_out
        {{ rules }}
        {% if in_universe %}
        when not ({{ in_universe }}) then 'outside the universe'
        {% endif %}
    end as left_out
from (
    select
        input.*
        {% for end in ends %}
        {% if infers %}
        , case when {{ end }}_scored then {{ every_category }} else 0 end as {{ end }}_categories
        {% else %}
        , coalesce(gold_{{ end }}.categories, 0) as {{ end }}_categories
        {% endif %}
        {% endfor %}
    from {{ rows }} as input
    {% for end in ends if not infers %}
    left join pysuba.labels as gold_{{ end }} on gold_{{ end }}.entity = input.{{ end }}
    {% endfor %}
) as input
