{# The features of every source, as they are read. A feature may repeat, and then its highest value counts. #}
select * from pysuba.stored_features
union all
select * from pysuba.unstored_features
