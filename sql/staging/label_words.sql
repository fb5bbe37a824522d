{# The words for a pair's label, in lower case and with spaces in place of - and _. #}
{% set interacting = "(?:interact(?:ing|ions?|ors?|s|ed)?|bind(?:ing|ers?|s)|ppis?|(?:co ?)?complex)(?: pairs?)?" %}
{% set positive = "|".join([
    "[+]?1(?:[.,]0+)?|[+]|true|t|yes|y|wahr|vrai|verdadero|ja|oui",
    "(?:(?:true|gold standard|gold) )?(?:positives?|pos)(?: control| reference set| set)?|tp|gsp|(?:[a-z]{2} ?)?prs(?: ?v?[0-9])?",
    "real|good|correct|intra(?: ?complex)?|within(?: complex)?",
    interacting,
]) %}
{% set negative = "|".join([
    "(?:0|[-−]1)(?:[.,]0+)?|false|f|no|n|falsch|faux|falso|nein|non",
    "(?:(?:true|gold standard|gold) )?(?:negatives?|neg)(?: control| reference set| set)?|fp|tn|gsn|(?:[a-z]{2} ?)?rrs(?: ?v?[0-9])?",
    "random(?: pairs?| reference set)?|decoys?|bad|incorrect|inter(?: ?complex)?|between(?: complexes)?",
    "(?:non|not?|does not) ?" + interacting,
]) %}

{% macro word_of(text) -%}
    case when trim({{ text | sql }}) like '-%' then trim({{ text | sql }}) else {{ plain_name(text) }} end
{%- endmacro %}

{# 1 for a positive, 2 for a negative, 0 for a word that an input's `own` words say is neither, and otherwise NULL. #}
{% macro class_of(text, own) -%}
    case
        {% for word, class in own.items() %}
        when {{ word_of(text) }} = {{ word_of(word | literal) }} then {{ class }}
        {% endfor %}
        when {{ text | sql }} in ('1', 'true') then 1
        when {{ text | sql }} in ('0', 'false') then 2
        when regexp_matches({{ word_of(text) }}, {{ "^(?:%s)$" % positive }}) then 1
        when regexp_matches({{ word_of(text) }}, {{ "^(?:%s)$" % negative }}) then 2
    end
{%- endmacro %}
