{# A row if this entity is in the universe, and otherwise none. #}
select 1 from pysuba.universe_rows where entity = {{ entity }} limit 1
