{# The scored proteins whose ids are most like this one. #}
select id
from (select distinct id from pysuba.spellings where scored) as universe
order by jaro_winkler_similarity(upper(id), upper(trim({{ id }}))) desc, id
limit 3
