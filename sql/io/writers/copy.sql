{# Copies rows to a file as tsv, csv, json, abc or parquet. #}
{% import "io/writers/macros.sql" as cell %}
copy (
    select
    {% if format == "abc" %}
        {% for column in columns[:2] %}
        case
            when contains({{ cell.text(column) }}, chr(9)) or contains({{ cell.text(column) }}, chr(10))
                or contains({{ cell.text(column) }}, chr(13))
            then error('unwritable: an id holds a tab or a line break, which .abc cannot quote. Use .tsv.')
            else {{ cell.text(column) }}
        end,
        {% endfor %}
        {{ columns[2].value }}
    {% else %}
        {% for column in columns %}
        {% if format == "csv" %}{{ cell.defused(column, formula) }}
        {% elif format == "json" %}{{ cell.finite(column) }}
        {% else %}{{ column.value }}
        {% endif %} as {{ names[loop.index0] | identifier }},
        {% endfor %}
    {% endif %}
    from {{ rows }}
) to {{ path }} (
    {% if format == "parquet" %}format parquet
    {% elif format == "json" %}format json, array true, compression 'none'
    {% elif format == "abc" %}format csv, delimiter {{ "\t" }}, header false, quote '', escape '', compression 'none'
    {% else %}format csv, delimiter {{ "\t" if format == "tsv" else "," }}, header true, compression 'none'
    {% endif %}
)
