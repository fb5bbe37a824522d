{# Macros that every template can call, users' own too. Arguments that name columns are SQL, given as strings. #}

{# What stands between the items of a for loop: comma(loop), union_all(loop) #}
{% macro comma(loop) %}{% if not loop.last %},{% endif %}{% endmacro %}
{% macro union_all(loop) %}{% if not loop.last %}union all{% endif %}{% endmacro %}

{# Whether two bitmaps share a bit: overlaps("gold.mask", "categories.mask") #}
{% macro overlaps(left, right) -%}
    ({{ left | sql }} & {{ right | sql }}) <> 0
{%- endmacro %}

{# Rows given in Python, as a table: rows_of({"name": "varchar", "bit": "bigint"}, [("golgi", 32)]) #}
{% macro rows_of(columns, rows) -%}
    (select {% for name, type in columns.items() -%}
        cast({{ name | identifier }} as {{ type | sql }}) as {{ name | identifier }}{{ comma(loop) }}
    {%- endfor %}

    from (values {% for row in rows or [[none] * columns | length] %}({{ row }}){{ comma(loop) }}{% endfor %})
        as given({{ columns | map("identifier") | join(", ") }}){% if not rows %} where false{% endif %})
{%- endmacro %}

{# The names of a bitmap's members, joined by commas: names_of("gold.mask", ["cytosol", "nucleus"]) #}
{% macro names_of(mask, members) -%}
    concat_ws(','
        {% for member in members %}
        , case when ({{ mask | sql }} & {{ 2 ** loop.index0 }}) <> 0 then {{ member }} end
        {% endfor %}
    )
{%- endmacro %}

{# A sum that is the same in any order of rows, which a sum of doubles is not: exact_sum("ln(value)") #}
{% macro exact_sum(value) -%}
    cast(sum(cast({{ value | sql }} as decimal(28, 12))) as double)
{%- endmacro %}

{% set uniprot_accession = "(?:[OPQ][0-9][A-Z0-9]{3}[0-9]|[A-NR-Z][0-9](?:[A-Z][A-Z0-9]{2}[0-9]){1,2})" %}

{# The value that counts among an entity's repeats, given the sources that keep their lowest: best_value([0, 3]) #}
{% macro best_value(lowest) -%}
    {% if lowest %}case when source in ({{ lowest }}) then min(value) else max(value) end{% else %}max(value){% endif %}
{%- endmacro %}

{# Rows of features, with one for each source, entity and feature. Those of the `wide` sources are so already. #}
{% macro without_repeats(rows, lowest, wide) -%}
    select source, entity, feature, {{ best_value(lowest) }} as value
    from {{ rows | sql }} as features
    {% if wide %}where source not in ({{ wide }}){% endif %}

    group by source, entity, feature
    {% if wide %}
    union all
    select source, entity, feature, value from {{ rows | sql }} as features where source in ({{ wide }})
    {% endif %}
{%- endmacro %}

{# Any text as a feature's name. Two names have a meaning of their own, and so are quoted: as_feature("grade") #}
{% macro as_feature(text) -%}
    case when {{ text | sql }} in ('listed', 'confidence') then concat('"', {{ text | sql }}, '"') else {{ text | sql }} end
{%- endmacro %}

{# An id less its isoform, which is a final dot and digits, or UniProt's -2 or -PRO_0000001: gene_of("proteins.id") #}
{% macro gene_of(id) -%}
    case
        when contains({{ id | sql }}, '.') then regexp_replace({{ id | sql }}, '[.][0-9]+$', '')
        when not contains({{ id | sql }}, '-') then {{ id | sql }}
        when regexp_matches({{ id | sql }}, {{ "(?i)^%s-(?:PRO_)?[0-9]+$" % uniprot_accession }})
        then split_part({{ id | sql }}, '-', 1)
        else {{ id | sql }}
    end
{%- endmacro %}

{# An unordered pair of protein numbers as one number, and back: pair("a", "b"), lower_of("entity") #}
{% macro pair(a, b) -%}
    (cast(least({{ a | sql }}, {{ b | sql }}) as bigint) * 4294967296 + greatest({{ a | sql }}, {{ b | sql }}))
{%- endmacro %}
{% macro lower_of(entity) %}({{ entity | sql }} >> 32){% endmacro %}
{% macro higher_of(entity) %}({{ entity | sql }} & 4294967295){% endmacro %}

{# Text as a number, or NULL. Digits may be full-width, and 88% is 0.88: as_number("cell", decimal_comma=true) #}
{% macro as_number(text, decimal_comma=false, percent_is_fraction=true) -%}
    {% set odd = "０１２３４５６７８９．＋－−–％ｅＥ\u00a0\u202f\u3000" + (",，" if decimal_comma else "") %}
    {% set usual = "0123456789.+---%ee   " + (".." if decimal_comma else "") %}
    {% set percent = "e-2" if percent_is_fraction else "" %}
    coalesce(
        try_cast({{ text | sql }} as double),
        try_cast(regexp_replace(translate({{ text | sql }}, {{ odd }}, {{ usual }}), ' *% *$', {{ percent }}) as double)
    )
{%- endmacro %}

{# An id without the spaces around it, and without its isoform if those are merged: tidy_id("spelling", true) #}
{% macro tidy_id(id, merge=false) -%}
    {% set trimmed %}regexp_replace({{ id | sql }}, {{ "^[\\s\u00a0\u200b\ufeff]+|[\\s\u00a0\u200b\ufeff]+$" }}, '', 'g'){% endset %}
    {{- gene_of(trimmed) if merge else trimmed }}
{%- endmacro %}

{# Words with one plain space between them, however they were typed or pasted: single_spaced("complex") #}
{% macro single_spaced(words) -%}
    trim(regexp_replace({{ words | sql }}, {{ "[\\s\u00a0\u202f]+" }}, ' ', 'g'))
{%- endmacro %}

{# A location's name as it is looked up: plain_name("part") #}
{% macro plain_name(name) -%}
    trim(regexp_replace(lower({{ name | sql }}), {{ "[\\s\u00a0_-]+" }}, ' ', 'g'))
{%- endmacro %}

{# Queries with the same columns, one after another: stacked([first, second]) #}
{% macro stacked(queries) -%}
    ({% for query in queries %}select * from ({{ query }}) as part {{ union_all(loop) }} {% endfor %})
{%- endmacro %}
