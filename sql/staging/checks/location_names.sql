{# Each location name in the inputs, with the first input that has it. #}
select name, min(source) from pysuba.location_names group by name order by name
