{# The entries of a part of a SUBA export that could not be read, and the protein in whose row each stands. #}
select {{ id }}, pysuba_entry from {{ table }} where pysuba_left_out is not null order by all
