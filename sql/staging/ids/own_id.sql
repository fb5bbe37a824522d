{# The scored protein that has exactly this id, which needs no search. No row or one. #}
select distinct protein, id from pysuba.spellings where scored and id = {{ id }}
