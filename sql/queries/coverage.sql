{# Each source's rows, and the share of labelled and of unlabelled entries that it says something about. #}
select source, kind, rows_read, rows_used, labelled_coverage, unlabelled_coverage
from {{ summary }}
where kind is not null
order by source
