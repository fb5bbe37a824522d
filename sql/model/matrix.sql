{# X, the features of every source. One row per (source, entity, feature) that is not zero. #}
select cast(source as integer) as source, entity, cast(feature as bigint) as feature, value
from {{ stacked(features) }} as features
