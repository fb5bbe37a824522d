{# Every pair that the universe or a source lists, with a bitmap of the networks that hold it. One row per pair. #}
select entity, bit_or(cast(networks as bigint)) as networks
from (
    select
        entity,
        case source {% for number, bits in sources.items() %}when {{ number }} then {{ bits }} {% endfor %}else 0 end
            | case when flipped is null then 0 else {{ universe }} end as networks
    from pysuba.feature_rows
    union all
    select entity, {{ universe }} from pysuba.universe_rows where not has_feature
) as listed
where networks <> 0
group by entity
