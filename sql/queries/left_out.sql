{# The rows of a source that were not used, each with the reason.
   - source: the name of a source #}
select * from {{ evidence }} where source = {{ source }} and left_out is not null
order by left_out, {{ ids }}, columns(*)
