{# The parts of the labels when one `fold` is held out. Pairs that are set aside are in the fold `aside`. #}

{# The labels that training may see. One row per entity. #}
{% macro visible(fold, aside) -%}
    (select entity, mask, categories, scored from pysuba.fold_of where fold not in ({{ fold }}, {{ aside }}))
{%- endmacro %}

{# The entities whose labels it may not see. One row each. #}
{% macro hidden(fold, aside) -%}
    (select entity from pysuba.fold_of where fold in ({{ fold }}, {{ aside }}))
{%- endmacro %}

{# The entities that are predicted. One row each. #}
{% macro tested(fold) -%}
    (select entity from pysuba.tested where fold = {{ fold }})
{%- endmacro %}

{# The labelled entities' features, with those that depend on labels counted from the visible ones alone. #}
{% macro feature_rows() -%}
    (select * from pysuba.labelled_features union all select * from pysuba.recounted_features)
{%- endmacro %}
