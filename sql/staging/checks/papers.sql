{# Papers that report at least `least` proteins in several categories, nearly all as the gold standard labels them.
   One row per paper, with its number of proteins. #}
select paper, count(distinct reports.entity) as proteins
from {{ reports }} as reports
left join pysuba.labels on labels.entity = reports.entity
where paper is not null
group by paper
having count(distinct reports.entity) >= {{ least }}
    and min(reports.categories) <> max(reports.categories)
    and avg(case when {{ overlaps("reports.categories", "labels.categories") }} then 1 else 0 end) >= {{ share }}
order by proteins desc, paper
