{# How papers are named. #}
{% set pubmed = "(?:pubmed|pmid)" %}
{# After another database's name, a short number could be a year, and one that starts with 0 is no PubMed id. #}
{% set pubmed_id = "(?:(?:%s *:? *)?[0-9]{4,}|[a-z][\\w.-]* *: *[1-9][0-9]{4,})(?:[.]0)?(?: *[(][^()]*[)])?" % pubmed %}
{% set citation = "[^;|]*[a-z][^;|]*(?:19|20)[0-9]{2}[a-z]?[).]* *" %}

{# A paper's name as it is compared: PMID:17 and 17.0 are both 17. #}
{% macro paper(name) -%}
    nullif(regexp_replace(lower({{ single_spaced(name) }}), {{ "^%s *:? *|[.]0$" % pubmed }}, '', 'g'), '')
{%- endmacro %}

{# A row for each paper in a cell: PubMed ids however they are joined, or citations between semicolons or bars.
   Beside a PubMed id, other databases' accessions are taken to name the same paper. #}
{% macro each_paper(cell) -%}
    unnest(case
        when not regexp_matches({{ cell }}, '[;,|/: (\[]') then [{{ cell }}]
        when regexp_matches({{ cell }}, {{ "(?i)^(?:c[(]|[\\s\\['\"])*%s(?:(?:[;,|/\\s'\"]|and)+%s)*[;,|\\s\\]'\")]*$" % (pubmed_id, pubmed_id) }})
        then regexp_extract_all(regexp_replace({{ cell }}, '[A-Za-z][\w.-]* *:|[(][^()]*[A-Za-z][^()]*[)]| [(][0-9]{4}[)]', ' ', 'g'), '[0-9]{4,}', 0)
        when regexp_matches({{ cell }}, {{ "(?i)^[^ ]*%s:[0-9]+[^ ]*$" % pubmed }})
        then regexp_extract_all({{ cell }}, {{ "(?i)%s:([0-9]+)" % pubmed }}, 1)
        when regexp_matches({{ cell }}, {{ "(?i)^%s(?:[;|]%s)+;? *$" % (citation, citation) }})
        then regexp_extract_all({{ cell }}, '[^;|\s][^;|]*', 0)
        else [{{ cell }}]
    end)
{%- endmacro %}
