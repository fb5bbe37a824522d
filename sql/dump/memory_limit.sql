{# DuckDB's memory limit, in words and in bytes. One row. #}
select current_setting('memory_limit'), try(parse_formatted_bytes(current_setting('memory_limit')))
