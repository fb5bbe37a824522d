{# The spellings in some inputs. At least one row per (input, spelling). `scans` pairs an input's number with one of
   its scans, which also saw the rows that are left out. The inputs in `reread` are read again, without those. #}
select input, spelling, scored
from pysuba.mentions
join {{ rows_of({"input": "integer", "scan": "integer"}, scans) }} as scans on scans.scan = mentions.scan
{% for input in reread %}
{% for role in input.ids %}
union all
select distinct {{ input.number }}, {{ role | identifier }}, false from {{ input.only(role) }} as given where left_out is null
{% endfor %}
{% endfor %}
