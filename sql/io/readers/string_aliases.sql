{# STRING's aliases. One row per row of the file. An old synonym gives way where it is another protein's own name. #}
with marked as (
    select
        *,
        coalesce(regexp_matches({{ source | identifier }}, '(?i)synonym|alias|prev|altname'), false) as pysuba_synonym,
        upper({{ alias | identifier }}) as pysuba_key
    from {{ aliases }}
)

select
    * exclude (pysuba_synonym, pysuba_key),
    case
        when pysuba_synonym and pysuba_key in (select pysuba_key from marked where not pysuba_synonym)
            then 'a synonym that is also a name'
    end as {{ left_out | identifier }}
from marked
