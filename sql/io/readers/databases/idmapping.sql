{# UniProt's idmapping.dat. One row per row of the file. Most databases name a family, a structure or a taxon, or have
   bare numbers that would be taken for Entrez's, so only those that name the gene or the protein count. #}
select
    *,
    case when not regexp_full_match(
        coalesce("database", ''),
        'UniProtKB-ID|Gene_(Name|OrderedLocusName|ORFName)|GeneID|RefSeq|Ensembl.*'
            || '|HGNC|MGI|Araport|TAIR|SGD|CGD|FlyBase|WormBase.*|PomBase|ZFIN|dictyBase'
    ) then 'not a name of the protein' end as pysuba_left_out
from ({{ cells }}) as cells
