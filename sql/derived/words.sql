{# What each derived source says, in words. Each macro reads features(source, entity, feature, value, position), and
   gives one row per entity. #}
{# Of the sources in which the busier protein is most and least of a hub. #}
{% macro hubs(features, says) %}
select
    source,
    entity,
    concat(
        arg_max(printf('%.2f× the usual partners in %s', value, feature), (value, -position)),
        case when count(*) > 1 then arg_min(printf(', down to %.2f× in %s', value, feature), (value, -position)) end
    ) as words
from {{ features }} as features
group by source, entity
{% endmacro %}

{% macro topology(features, says) %}
select
    source,
    entity,
    concat(
        case when bool_or(is_estimate) then 'about ' end,
        printf('%.0f shared partner', max(shared)),
        case when max(shared) > 1 then 's' end,
        arg_max(printf(', of %.0f and %.0f', fewer, more), (shared, more, fewer)),
        case when count(*) > 1 then '; ' || array_to_string(
            (list(printf('%.0f', shared) || network order by shared desc, network) filter (network <> ''))[:3], ', '
        ) end
    ) as words
from (
    select
        source,
        entity,
        regexp_replace(feature, '^\w+', '') as network,
        bool_or(starts_with(feature, 'estimated')) as is_estimate,
        {% for measure in ("shared", "fewer", "more") %}
        max(case when starts_with(feature, {{ measure }}) then value end) as {{ measure | sql }}{{ comma(loop) }}
        {% endfor %}
    from {{ features }} as features
    group by source, entity, network
) as networks
group by source, entity
{% endmacro %}

{% macro outside(features, says) %}
select source, entity, 'points outside the categories in ' || string_agg(feature, ', ' order by position) as words
from {{ features }} as features
where value > 0.5
group by source, entity
{% endmacro %}
