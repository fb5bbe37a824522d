{# The columns of one input that hold many of the same values, as the two ends of edges do. One row per two columns. #}
select one.input, one.name, other.name, count(distinct one.key) as shared
from pysuba.drafted_values as one
join pysuba.drafted_values as other on other.input = one.input and other.key = one.key and one.name < other.name
where one.number is null
group by all
order by all
