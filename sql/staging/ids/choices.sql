{# The proteins that an ambiguous alias could mean. One row each. #}
{% from "staging/ids/names.sql" import key_of, name_of %}
select proteins.id
from pysuba.aliases
join pysuba.proteins on proteins.protein = aliases.protein
where key = {{ key_of(name_of(id | literal, matching), matching) }}
order by proteins.id
