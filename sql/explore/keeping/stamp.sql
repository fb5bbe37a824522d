{# What a kept run is resumed from. One row. #}
select model, state, weights, threshold, borrowed, (select count(*) from data.pysuba.calls) from data.pysuba.run
