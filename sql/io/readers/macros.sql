{# The cells of a line that are not empty, without quotes around them. A space stands for any run of white space. #}
{% macro split(line, separator) -%}
    list_filter(
        list_transform(
            {% if separator == " " %}string_split(replace({{ line | sql }}, chr(9), ' '), ' '),
            {% else %}string_split({{ line | sql }}, {{ separator }}),
            {% endif %}
            lambda cell: trim(cell, '" ')
        ),
        lambda cell: cell <> ''
    )
{%- endmacro %}

{# The rows of a predictor's table, less the comments and headers that recur where several outputs were joined. #}
{% macro predictions(cells, id) -%}
    select * from ({{ cells }}) as cells
    where not regexp_matches(coalesce({{ id }}, ''), '^(#|(Protein_ID|Sequence ID|Identifier)$)')
{%- endmacro %}

{# A file's lines with single spaces between their words, whatever a spreadsheet put there, and without comments. #}
{% macro words(cells) -%}
    select line
    from (select trim(regexp_replace(line, {{ '[\\s\u00a0\ufeff,;"]+' }}, ' ', 'g')) as line from ({{ cells }}) as cells)
    where line <> '' and not starts_with(line, '#')
{%- endmacro %}

{# What a predictor of topology says, as a grade and as a call. The caller gives (id, signal, helix, barrel), in any
   number of rows for each protein, and a row with no id for each line that it could not read. #}
{% macro topology() -%}
with parts as ({{ caller() }}),

proteins as (
    select id, bool_or(signal) as signal, bool_or(helix) as helix, bool_or(barrel) as barrel
    from parts where id <> '' group by id
)

select
    id,
    case when signal then 'SP' when helix then 'plasma membrane' end as location,
    case
        when barrel then 'beta barrel'
        when signal and helix then 'signal peptide and helix'
        when signal then 'signal peptide'
        when helix then 'helix'
        else 'soluble'
    end as grade,
    null::varchar as pysuba_left_out
from proteins
union all
select null, null, null, 'malformed line' from parts where coalesce(id, '') = ''
order by id
{%- endmacro %}

{# A UniProt row's `id`, and its other names as `alias`. A mapping's rows are about the ids that were sent. #}
{% macro uniprot_names(field) -%}
    {{ field.get("query", field.entry) }} as id,
    array_to_string(list_distinct(regexp_extract_all(
        regexp_replace(concat_ws(' ', {{ [field.entry] + field.alias | map("identifier") | list }}), '\[[^]]*\]', '', 'g'),
        '[^ ;/]+'
    )).list_sort(), '|') as alias
{%- endmacro %}
