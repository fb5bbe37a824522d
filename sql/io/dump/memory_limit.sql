{# DuckDB's memory limit in bytes, or NULL for none. One row.
   DuckDB reports it rounded down, so a little is added to keep it from shrinking each time that it is set again. #}
select bytes + if(bytes < 1073741824, 1024, 1048576)
from (select try(parse_formatted_bytes(current_setting('memory_limit'))) as bytes)
