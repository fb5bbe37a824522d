{# A second gold standard's labels. One row per entity of the universe, which is new unless the first labels it. #}
select *, entity not in (select entity from pysuba.labels) as is_new from ({{ labels }}) as labels where scored
