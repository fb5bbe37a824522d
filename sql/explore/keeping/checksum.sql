{# A checksum of a table's rows, in any order. One row. #}
select count(*) || '-' || coalesce(sum(hash(checked)), 0) from {{ table }} as checked
