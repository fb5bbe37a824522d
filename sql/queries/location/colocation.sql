{# Each pair's probability of sharing a compartment, ready to be a score source. It is empty where a protein has no call.
   - pairs = none: an edge list; without one, the links of the interactions sources
   - source = none: one source to take the links from #}
{% from "queries/_pairs.sql" import distinct_pairs %}
with pairs as (
    {{ distinct_pairs(pairs, source, evidence, partner_sources) }}
)

select
    pairs.a,
    pairs.b,
    case when one.probability is not null and other.probability is not null then
        case when pairs.a = pairs.b then 1 else least(1,
            {% for category in category_names %}
            {% if not loop.first %}+ {% endif %}one.{{ category | identifier }} * other.{{ category | identifier }}
            {% endfor %}
        ) end
    end as score
from pairs
left join {{ calls }} as one on one.id = pairs.a
left join {{ calls }} as other on other.id = pairs.b
order by pairs.a, pairs.b
