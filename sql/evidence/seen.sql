{# The features that occur. One row per source and feature, with its rows and the range of its values. #}
select source, feature, count(*), min(value), max(value) from {{ rows }} as features group by source, feature
