{# The numeric type of each text column, or NULL where a cast would lose something, as it would from 0012 or 1E5.
   One row. #}
{% set whole = "-?(0|[1-9][0-9]{0,14})" %}
{% set real = whole + ("([.,]" if table.decimal_comma else "([.]") + "[0-9]+)?([eE][-+][0-9]+)?" %}
select
    {% for column in columns %}
    case
        when bool_and(regexp_matches({{ column | identifier }}, {{ "^%s$" % whole }})) then 'bigint'
        when bool_and(regexp_matches({{ column | identifier }}, {{ "^%s$" % real }}))
            then 'double'
    end{{ comma(loop) }}
    {% endfor %}
from {{ table.sql }}
