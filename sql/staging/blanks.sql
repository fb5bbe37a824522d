{# What people and programs write in a cell that has no value, in lower case. #}
{% set no_text = ["", "-", "–", "—", ".", "na", "nan", "n/a", "#n/a", "<na>", "null", "\\n"] %}
{% set words = no_text + ["none"] %}{# which, as a grade, may be an answer #}
