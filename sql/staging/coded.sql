{# Rows with their ids as numbers and their locations as masks. One row per row of the inputs, or one for
   each protein where a cell names several. Just one of those is `counted` in the summary.
   An entity is a protein's number, or in the interaction task a pair's. `scored` is about a protein. #}
select
    input.source,
    {% for role in ids %}coalesce({{ role | sql }}_spelling."first", true) and {% endfor %}true as counted,
    {% if "id" in ids %}
    id_spelling.protein as entity,
    id_spelling.scored,
    {% if "orthologue" in ids %}orthologue_spelling.protein as orthologue,{% endif %}

    {% elif ids %}
    {{ pair("a_spelling.protein", "b_spelling.protein") }} as entity,
    a_spelling.protein as a,
    b_spelling.protein as b,
    a_spelling.scored as a_scored,
    b_spelling.scored as b_scored,
    {% endif %}
    {% for role in roles if role not in ids %}
    {% if role == "location" %}
    coalesce(cells.mask, 0) as mask,
    coalesce(cells.categories, 0) as categories,
    {% elif role == "label" %}
    cast(input.label as bigint) as categories,
    {% elif role in ("score", "rank", "ave", "weight") %}
    case when not isnan(input.{{ role | identifier }}) then input.{{ role | identifier }} end as {{ role | identifier }},
    {% else %}
    input.{{ role | identifier }},
    {% endif %}
    {% endfor %}
    coalesce(
        {% for role in ids %}
        {% set spelling = (role + "_spelling") | sql %}
        case when input.left_out is null then case when {{ spelling }}.protein is null then 'no id'
            {%- if aliased %} else {{ spelling }}.problem{% endif %} end end,
        {% endfor %}
        {% for role in roles if role in ("label", "complex", "group", "alias") %}
        case when input.left_out is null and input.{{ role | identifier }} is null then {{ "no " + role }} end,
        {% endfor %}
        input.left_out
    ) as left_out
from {{ rows }} as input
{% for role in ids %}
left join pysuba.spellings as {{ role | sql }}_spelling on {{ role | sql }}_spelling.spelling = input.{{ role | sql }}
{% endfor %}
{% if "location" in roles %}
left join pysuba.cells on cells.source = input.source and cells.cell = input.location
{% endif %}
