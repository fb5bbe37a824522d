{# A file's rows, less the columns that nothing will read. Those are nine tenths of a MITAB file. #}
{% if unused %}select * exclude ({{ unused | map("identifier") | join(", ") }}) from ({{ rows }}) as given
{% else %}{{ rows }}
{% endif %}
