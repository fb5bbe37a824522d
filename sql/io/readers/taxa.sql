{# The taxa of interactions' partners, as the file writes them. One row per pair of taxa, with its number of rows. #}
select pysuba_taxon_a, pysuba_taxon_b, count(*) from {{ table }} group by all order by all
