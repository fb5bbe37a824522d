{# The table of aliases, with its packed cells split. One row per alias of an id, which is still as it was spelled.
   Reads: aliases(id, alias, left_out). A lone column's cell is also an alias as a whole, since it may be one id. #}
{% import "staging/ids/patterns.sql" as patterns %}
{% from "staging/ids/names.sql" import between_semicolons, matches, name_of, key_of %}
with cells as (
    select id as spelling, alias from {{ aliases.rows }} as aliases where left_out is null and alias is not null
),

{% if packed %}
groups as (
    select spelling, unnest({{ between_semicolons("alias") }}) as alias from cells
),

split as (
    select spelling, unnest(case
        when {{ matches("trim(alias)", patterns.uniprot_entry) }} then [alias]
        when {{ matches("alias", "[a-z]{3},? +[a-z]|(?:^|[\\s,])(?:[0-9]{1,2}|[A-Za-z])(?:$|[\\s,])") }} then str_split(alias, '|')
        else regexp_extract_all(alias, '[^\s|,]+', 0)  {# no word is prose, or too short to stand alone #}
    end) as alias
    from groups
    {% if "alias" not in aliases.several %}
    union all
    select spelling, alias from cells where {{ matches("alias", "[^\\s][\\s,;|]+[^\\s]") }}
    {% endif %}
),
{% endif %}

trimmed as (
    select spelling, {{ tidy_id("alias") }} as alias from {% if packed %}split{% else %}cells{% endif %}

)

select spelling, alias, {{ key_of(name_of("alias", matching), matching) }} as key from trimmed where alias <> ''
