{# The spellings in each input. One row or more per (input, spelling). `scans` pairs an input's number with one of its
   scans, which also saw the rows that are left out. The inputs in `reread` are read again, without those. #}
{% if reread %}
{% for input in reread %}{% for role in input.ids %}
select distinct {{ input.number }} as input, {{ role | identifier }} as spelling
from {{ input.only(role) }} as given
where left_out is null
{{ union_all(loop) }}
{% endfor %}{{ union_all(loop) }} {% endfor %}
{% else %}
select input, spelling, scored
from pysuba.mentions
join {{ rows_of({"input": "integer", "scan": "integer"}, scans) }} as scans on scans.scan = mentions.scan
{% endif %}
