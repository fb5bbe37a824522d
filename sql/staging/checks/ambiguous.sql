{# The aliases in the inputs that could mean several proteins. #}
select distinct id from pysuba.spellings where problem is not null order by id
