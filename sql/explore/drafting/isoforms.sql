{# Whether merging isoforms would make inputs meet. One row per list in `lists`: how many of its ids look like
   isoforms, and how many of those have a gene that another list names, where that list lacks the isoform itself.
   The worm's C02F5.1 looks like an isoform, but nothing is called C02F5. #}
with ids as (
    select * from pysuba.drafted_ids where list in ({{ lists }})
),

meeting as (
    select distinct isoforms.list, isoforms.key
    from ids as isoforms
    join ids as genes on genes.key = isoforms.gene and genes.key = genes.gene and genes.list <> isoforms.list
    where not exists (select 1 from ids as same where same.list = genes.list and same.key = isoforms.key)
)

select count(*) as isoforms, count(meeting.key) as meeting, min(meeting.key) as example
from ids
left join meeting using (list, key)
where ids.key <> ids.gene
group by ids.list
order by meeting desc, example
