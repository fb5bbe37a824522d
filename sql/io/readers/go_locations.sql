{# GO terms with the locations of their nearest located ancestors: the stroma is in the plastid.
   One row per term. Reads: stanzas(id, tag, value), if there is an ontology, and `locations`, as (name or id, location). #}
with recursive stanzas as (
    {% if stanzas %}from {{ stanzas }}
    {% else %}select '' as id, '' as tag, '' as value where false
    {% endif %}
),

wanted (key, location) as (
    values ('', null::varchar){% for pair in locations %}, ({{ pair }}){% endfor %}
),

names as (
    select id, min(value) as name from stanzas where tag = 'name' group by id
),

anchors as (
    select upper(key) as id, location from wanted where starts_with(key, 'go:')
    union
    select names.id, wanted.location from names join wanted on lower(names.name) = wanted.key
),

ancestors (id, ancestor, only_is_a) as (
    (select id, id, true from stanzas union select id, id, true from anchors)
    union
    select ancestors.id, stanzas.value, ancestors.only_is_a and stanzas.tag = 'is_a'
    from ancestors
    join stanzas on stanzas.id = ancestors.ancestor and stanzas.tag in ('is_a', 'part_of')
),

{# GO's cytoplasm holds every organelle but the nucleus, so to be part of it says nothing about the cytosol. #}
located as (
    select distinct ancestors.id, ancestors.ancestor, anchors.location
    from ancestors
    join anchors on anchors.id = ancestors.ancestor
    where ancestors.only_is_a or ancestors.ancestor <> 'GO:0005737'
),

surpassed as (
    select nearer.id, farther.ancestor
    from located as nearer
    join located as farther on farther.id = nearer.ancestor and farther.ancestor <> nearer.ancestor
),

nearest as (
    select id, string_agg(distinct location, ',' order by location) as location
    from located
    anti join surpassed using (id, ancestor)
    group by id
)

select id as go_id, names.name as term, nearest.location
from nearest
full join names using (id)
