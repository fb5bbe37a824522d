{# Each input's rows: read, used and left out. One row per input. #}
select * from {{ summary }}
