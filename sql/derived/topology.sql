{# The partners that a pair's two proteins share, in each source's own network and in all of them together. Links
   outside the universe count too, and labels play no part. For each pair and network in which it shares any, one row
   says how many, and two say how many other partners each protein has.
   Reads: links(entity, networks), networks(suffix, bit), degrees(protein, bit, degree).
   roles: id
   family: gaussian #}
with links as not materialized (
    select entity, networks, {{ lower_of("entity") }} as a, {{ higher_of("entity") }} as b
    from {{ links }} as links
    where {{ lower_of("entity") }} <> {{ higher_of("entity") }}
),

partners as not materialized (
    select a as protein, b as partner, networks from links
    union all
    select b, a, networks from links
),

totals as not materialized (
    select protein, degree from {{ degrees }} as degrees where bit = {{ all }}
),

{# To bound the work on a dense network, only a protein's strongest partners are tried: those that the most networks
   list, and then those with the fewest partners of their own. #}
strongest as (
    select partners.* from partners join totals as own on own.protein = partners.protein where own.degree <= {{ most_partners }}
    union all
    select protein, partner, networks
    from (
        select
            partners.*,
            row_number() over (
                partition by partners.protein
                {# One number sorts much faster than three. #}
                order by (cast(64 - bit_count(networks) as bigint) << 56) + (least(theirs.degree, 16777215) << 32) + partner
            ) as place
        from partners
        join totals as own on own.protein = partners.protein
        join totals as theirs on theirs.protein = partners.partner
        where own.degree > {{ most_partners }}
    ) as ranked
    where place <= {{ most_partners }}
),

{# Paths start from the pair's quieter protein, so that a hub costs nothing. #}
pairs as (
    select
        entity,
        case when of_a.degree <= of_b.degree then a else b end as quieter,
        case when of_a.degree <= of_b.degree then b else a end as busier
    from links
    join totals as of_a on of_a.protein = links.a
    join totals as of_b on of_b.protein = links.b
    where {{ overlaps("networks", universe | string) }}
),

triangles as (
    select paths.entity, paths.networks & links.networks as networks, count(*) as found
    from (
        select entity, networks, (least(partner, busier) << 32) | greatest(partner, busier) as closing_link
        from pairs
        join strongest on strongest.protein = pairs.quieter
    ) as paths
    join links on links.entity = paths.closing_link
    group by paths.entity, paths.networks & links.networks
),

found as (
    select entity, bit, sum(found) as found
    from triangles
    join {{ networks }} as networks on {{ overlaps("triangles.networks", "networks.bit") }}
    group by entity, bit
),

counts as (
    select
        found.entity,
        found.bit,
        found,
        greatest(1e0, least(total_a.degree, total_b.degree) / {{ most_partners * 1.0 }}) as partners_per_try,
        least(of_a.degree, of_b.degree) - sign(links.networks & found.bit) as fewer,
        greatest(of_a.degree, of_b.degree) - sign(links.networks & found.bit) as more
    from found
    join links on links.entity = found.entity
    join {{ degrees }} as of_a on of_a.protein = links.a and of_a.bit = found.bit
    join {{ degrees }} as of_b on of_b.protein = links.b and of_b.bit = found.bit
    join totals as total_a on total_a.protein = links.a
    join totals as total_b on total_b.protein = links.b
)

select
    entity,
    concat(measure, suffix) as feature,
    case measure
        when 'fewer' then fewer
        when 'more' then more
        when 'shared' then least(round(found * partners_per_try), fewer)
        when 'estimated' then case when partners_per_try > 1 and counts.bit = {{ broadest }} then 1 end
    end as value
from counts
join {{ networks }} as networks on networks.bit = counts.bit
cross join (values ('shared'), ('fewer'), ('more'), ('estimated')) as measures(measure)
