{# Whether any spelling is more than one plain id. One row. #}
{% import "staging/ids/patterns.sql" as patterns %}
select bool_or(regexp_matches(spelling, {{ patterns.not_plain }})) from pysuba.mentions
