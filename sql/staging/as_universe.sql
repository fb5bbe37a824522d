{# A source's stored rows, as those of the universe that is read from the same file. One row each. #}
select {{ number }} as source, counted, case when not listed then left_out end as left_out from {{ table }} as input
