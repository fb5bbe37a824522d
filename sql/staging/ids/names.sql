{# The names in a cell of ids. `matching` is how the model compares them: its `merge` and `exact`. #}
{% import "staging/ids/patterns.sql" as patterns %}

{% macro matches(text, pattern) %}regexp_matches({{ text | sql }}, {{ pattern }}){% endmacro %}

{# A list of what stands between semicolons. In a plant's gene name, such as PIP1;2, a small number follows one. #}
{% macro between_semicolons(cell) -%}
    case
        when {{ matches(cell, "^\\s*[0-9]|;[0-9]+-") }} then str_split({{ cell | sql }}, ';')
        else regexp_extract_all({{ cell | sql }}, '(?:[^;]|;[0-9]{1,2}[A-Za-z]?\b)+', 0)
    end
{%- endmacro %}

{# One id as it is compared, but for letter case: sp|P12345-2|NAME gives P12345 where isoforms are merged. #}
{% macro name_of(id, matching) -%}
    {% set accession %}split_part({{ id | sql }}, substr({{ id | sql }}, 3, 1), 2){% endset %}
    case
        when substr({{ id | sql }}, 3, 1) in ('|', '_') and {{ matches(id, patterns.uniprot_entry) }}
        then {{ gene_of(accession) if matching.merge else accession }}
        else {{ gene_of(id) if matching.merge else id | sql }}
    end
{%- endmacro %}

{% macro key_of(name, matching) -%}
    {% if matching.exact %}{{ name | sql }}{% else %}upper({{ name | sql }}){% endif %}
{%- endmacro %}

{# What sort of id this is, in words. #}
{% macro kind_of(id) -%}
    case
        {% for kind, pattern in patterns.accessions.items() %}
        when {{ matches(id, "(?i)^(?:(?:sp|tr)[|_])?(?:%s)(?:[.|_].*)?$" % pattern) }} then {{ kind }}
        {% endfor %}
        when {{ matches(id, "^[0-9]+$") }} then 'numbers'
        else 'names'
    end
{%- endmacro %}

{# Cells that each hold one plain id. Reads: cells(spelling, ...). One row each, with its `name`. #}
{% macro plain_names(cells, matching) %}
select *, cast(null as varchar) as entry, {{ gene_of("spelling") if matching.merge else "spelling" | sql }} as name
from {{ cells }} as cells
{% endmacro %}

{# Any cells. Reads: cells(spelling, scored, members). One row per name in a cell, with the `entry` that it was
   cut from, if that is UniProt's.

   A cell is first split where it surely lists several ids. What is left may still be a list, or a decorated id, or
   an id that holds such marks itself, like Su(H) or Ath|AT1G01010. It is taken apart only if that reveals a name
   that stands alone in another cell, or is in the query `known`. A key in `known` is itself never taken apart. #}
{% macro names(cells, known, matching, universe_given=false) %}
with trimmed as (
    select spelling, scored, members, {{ tidy_id("spelling") }} as cell
    from {{ cells }} as cells
    where {{ matches("spelling", patterns.not_plain) }}
),

split as (
    select spelling, scored, members, unnest(case
        when {{ matches("cell", patterns.gene_and_accession) }} then [cell]
        when {{ matches("cell", patterns.accession_list) }} then regexp_extract_all(cell, '[^\s,;|/+]+', 0)
        when {{ matches("cell", patterns.header) }} and (cell like '>%' or not members)
            then regexp_extract_all(cell, {{ patterns.ids_in_header }}, 0)
        else {{ between_semicolons("cell") }}
    end) as part
    from trimmed
),

parts as (
    select spelling, scored, members, {{ tidy_id("regexp_replace(part, '^\\s*>', '')") }} as part from split
    union all
    select spelling, scored, members, spelling
    from {{ cells }} as cells
    where not {{ matches("spelling", patterns.not_plain) }}
),

named as materialized (
    select *, {{ name_of("part", matching) }} as name from parts
),

doubtful as materialized (
    select *, regexp_replace(part, {{ patterns.copies }}, '|', 'g') as listed
    from named
    where {{ matches("name", patterns.not_plain) }}
        and {{ key_of("name", matching) }} not in (select key from {{ known }} as known)
),

{# Every way to cut what is doubtful. Most pieces will match nothing. #}
pieces as (
    select spelling, part, scored, unnest(flatten([
        case
            when {{ matches("part", patterns.gene_and_accession) }} then str_split(part, ';')
            else regexp_extract_all(listed, {{ patterns.between_bars_or_commas }}, 0)
        end,
        case
            when members or {{ matches("listed", patterns.words_with_digits) }}
            then regexp_extract_all(listed, {{ patterns.between_any_joints }}, 0)
            else [regexp_extract(part, {{ patterns.before_description }}, 1)]
        end,
        regexp_extract_all(case when members then part else '' end, '[^\s,]+', 0)
    ])) as piece
    from doubtful
),

readings as (
    select spelling, part, scored, unnest([
        {{ tidy_id("piece") }},
        regexp_extract(piece, {{ patterns.decorated }}, 1),
        regexp_extract(piece, {{ patterns.before_bracket }}, 1)
    ]) as piece
    from pieces
),

candidates as (
    select *, {{ name_of("piece", matching) }} as name from readings where piece not in ('', part)
),

{# An id of a stated universe is never taken for an alias, and so is not cut into aliases either. #}
revealed as materialized (
    select distinct spelling, part, scored, name
    from candidates
    where {{ key_of("name", matching) }} in (select {{ key_of("name", matching) }} from named)
        or (
            {{ key_of("name", matching) }} in (select key from {{ known }} as known)
            {% if universe_given %}and not scored{% endif %}
        )
)

select spelling, scored, cast(null as varchar) as entry, name from revealed
union all
select
    spelling,
    scored,
    case when part <> name and {{ matches("part", patterns.uniprot_entry) }} then part end,
    case
        when contains(part, ';') and {{ matches("part", patterns.gene_and_accession) }}
        then {{ name_of("regexp_replace(part, '(?i)^ENS[^;]+;|;ENS.*', '')", matching) }}
        else name
    end
from named
where not exists (select 1 from revealed where revealed.spelling = named.spelling and revealed.part = named.part)
{% endmacro %}
