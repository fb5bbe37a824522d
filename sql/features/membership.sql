{# Being listed in a database or a screen. One row per row.
   roles: id
   family: bernoulli
   says: listed #}
select entity, 'listed' as feature, 1 as value
from {{ evidence }} as evidence
