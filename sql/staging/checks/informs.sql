{# A row if a source says anything of any entity of the universe, and otherwise none. #}
select 1 from pysuba.feature_rows
where source = {{ source }} and entity in (select entity from pysuba.universe_rows)
limit 1
