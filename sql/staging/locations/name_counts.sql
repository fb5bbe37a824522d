{# Each location name in each input, with its number of rows. #}
select source, name, cast(sum(row_count) as bigint) from pysuba.location_names group by source, name order by name, source
