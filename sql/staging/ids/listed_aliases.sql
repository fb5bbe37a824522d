{# The table of aliases, with its packed cells split. One row per alias of an id, which is still as it was spelled.
   Reads: aliases(id, alias, left_out). A lone column's cell is also an alias as a whole, since it may be one id. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% from "staging/ids/names.sql" import between_semicolons, matches, name_of, key_of %}
with cells as materialized (
    select id as spelling, alias, {{ matches("alias", "^[\\w.:/@|-]+(?:; [\\w.:/@|-]+)*$") }} and not contains(alias, 'sp|')
        and not contains(alias, 'tr|') as is_simple
    from {{ aliases.rows }} as aliases
    where left_out is null
),

{% if is_split %}
groups as (
    select spelling, unnest({{ between_semicolons("alias") }}) as alias from cells where not is_simple
),

{# Spaces and commas part aliases only where no word is prose, or too short to stand alone. #}
parts as (
    select spelling, unnest(case
        when {{ matches("trim(alias)", patterns.uniprot_entry) }} then [alias]
        when {{ matches("alias", "[a-z]{3},? +[a-z]|(?:^|[\\s,])(?:[0-9]{1,2}|[A-Za-z])(?:$|[\\s,])") }} then str_split(alias, '|')
        else regexp_extract_all(alias, '[^\s|,]+', 0)
    end) as alias
    from groups
    {% if "alias" not in aliases.several %}
    union all
    select spelling, alias from cells where {{ matches("alias", "[^\\s][\\s,;|]+[^\\s]") }}
    {% endif %}
),
{% endif %}

split as (
    {% if is_split %}
    select spelling, unnest(str_split(replace(alias, '; ', '|'), '|')) as alias from cells where is_simple
    union all
    select spelling, {{ tidy_id("alias") }} from parts
    {% else %}
    select spelling, case when is_simple then alias else {{ tidy_id("alias") }} end as alias from cells
    {% endif %}
)

select spelling, alias, {{ key_of(name_of("alias", matching), matching) }} as key from split where alias <> ''
