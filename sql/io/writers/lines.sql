{# Each row spelled as one line of tsv, csv or json. Without `rows`, the columns are constants. #}
{% import "io/writers/macros.sql" as cell %}
select
{% if format == "json" %}
cast(json_object(
    {% for column in columns %}
    {{ column.name }}, {{ cell.finite(column) }}{% if not loop.last %},{% endif %}
    {% endfor %}
) as varchar)
{% else %}
{% set separator = "\t" if format == "tsv" else "," %}
concat_ws(
    {{ separator }}
    {% for column in columns %}
    {% if column.kind == "text" %}
    {% set value = cell.defused(column, formula) if format == "csv" else cell.text(column) %}
    , case
        when regexp_matches({{ value }}, {{ '^$|["\r\n' + separator + "]" }})
        then '"' || replace({{ value }}, '"', '""') || '"'
        else coalesce({{ value }}, '')
    end
    {% else %}
    , coalesce({{ cell.text(column) }}, '')
    {% endif %}
    {% endfor %}
)
{% endif %}
{% if rows %}from {{ rows }}{% endif %}
