"""Downloads from databases of locations, identifiers and complexes, and the scores of affinity purifications."""

import re
from typing import Any

from pysuba.errors import PysubaError
from pysuba.io.readers.described import Headed, Headless
from pysuba.io.readers.header import UNIPROT_ACCESSION
from pysuba.io.readers.sample import Row
from pysuba.io.readers.table import LEFT_OUT
from pysuba.io.readers.text import TextFile

_EXPERIMENTAL = "ECO:0000269"
_UNIPROT_FIELDS = {
    "entry": "entry",
    "query": "from yourlist.*",  # the ids that were sent to the mapping service
    "comment": "subcellularlocationcc",
    "alias": "entryname|genenames(primary|orderedlocus|orf)?"
    "|araport|tair|sgd|geneid|refseq|hgnc|mgi|flybase|wormbase|pombase|ensembl(plants|fungi|metazoa|protists)?",
}
_SELECTED = (  # the columns of idmapping_selected.tab
    *("accession", "entry_name", "entrez", "refseq", "gi", "pdb", "go", "uniref100", "uniref90", "uniref50", "uniparc"),
    *("pir", "taxon", "mim", "unigene", "pubmed_ids", "embl", "embl_cds", "ensembl", "ensembl_transcript"),
    *("ensembl_protein", "further_pubmed_ids"),
)


def _uniprot_settings(file: TextFile) -> dict[str, Any]:
    """A gold standard of predicted locations would repeat the predictors that it is to judge."""
    options = file.options
    for code in options.evidence or ():
        if not re.fullmatch(r"(?i)ECO:\d{7}", code):
            raise PysubaError(f'evidence = "{code}" does not suit {file.sample.file}. Give codes like {_EXPERIMENTAL}.')
    is_strict = options.gold and not file.included(("inferred",))
    return {"codes": [code.upper() for code in options.evidence or [_EXPERIMENTAL] * is_strict]}


def _atlas_settings(file: TextFile) -> dict[str, Any]:
    return {"gold": file.options.gold, "uncertain": bool(file.included(("uncertain",))) or not file.options.gold}


def _has_accessions_on_one_side(rows: list[Row]) -> bool:
    """UniProt's mapping does, and an edge list does not."""
    pairs = [row.cells for row in rows if len(row.cells) == 2]
    counts = sorted(sum(bool(re.fullmatch(UNIPROT_ACCESSION, pair[side])) for pair in pairs) for side in (0, 1))
    return counts[0] < 0.1 * len(rows) and counts[1] == len(rows)


FORMATS = (
    Headed(
        name="uniprot",
        kind="multilabel",
        may_be_gold=True,
        absent="ignore",
        mark="subcellular",
        fields=_UNIPROT_FIELDS,
        needs=("entry", "comment"),
        template="databases/uniprot",
        adds=("id", "alias", "location", "paper", "evidence", LEFT_OUT),
        options=("evidence", "include"),
        settings=_uniprot_settings,
    ),
    Headed(
        name="uniprot-ids",
        kind="aliases",
        mark="entry",
        fields=_UNIPROT_FIELDS | {"telltale": "from entryname genenames.* proteinnames"},
        needs=("entry", "telltale"),
        template="databases/uniprot_ids",
        adds=("id", "alias"),
    ),
    Headed(
        name="from-to",
        kind="aliases",
        mark="from",
        fields={"id": "from", "alias": "to"},
        needs=("id", "alias"),
        confirms=_has_accessions_on_one_side,
        is_portable=True,
    ),
    Headless(
        name="idmapping",
        marks=("UniProtKB-ID",),
        kind="aliases",
        line=rf"{UNIPROT_ACCESSION}[\t,;]UniProtKB-ID[\t,;]",
        columns=("accession", "database", "identifier"),
        roles={"id": "accession", "alias": ["identifier"]},
        template="databases/idmapping",
        adds=(LEFT_OUT,),
    ),
    Headless(
        name="idmapping-selected",
        marks=("UniRef100_",),
        kind="aliases",
        line=rf"{UNIPROT_ACCESSION}[\t,;]\w+_\w+[\t,;].*UniRef100_",
        columns=_SELECTED,
        roles={"id": "accession", "alias": ["entry_name", "entrez", "refseq", *_SELECTED[18:21]]},
    ),
    Headed(
        name="atlas",
        kind="multilabel",
        may_be_gold=True,
        absent="ignore",
        mark="reliability",
        fields={
            "id": "gene",
            "reliability": "reliability(if)?",
            "main": "(subcellular)?mainlocation",
            "additional": "(subcellular)?additionallocation",
            "secreted": "extracellularlocation",
        },
        needs=("id", "reliability", "main"),
        template="databases/atlas",
        adds=("location", LEFT_OUT),
        options=("include",),
        settings=_atlas_settings,
        is_portable=True,
    ),
    Headed(
        name="hgnc",
        kind="aliases",
        mark="hgnc",
        fields={
            "id": "symbol approvedsymbol",
            "number": "hgncid",
            "status": "status",
            "alias": "hgncid|prev(ious)?symbols?|aliassymbols?|entrezid|(ncbi|ensembl)(gene)?id.*"
            "|(uniprot|refseq)(id|accession).*",
        },
        needs=("id", "number"),
        template="databases/hgnc",
        adds=(LEFT_OUT,),
        is_portable=True,
    ),
    Headed(
        name="corum",
        kind="membership",
        may_be_gold=True,
        mark="subunits",
        fields={"complex": "complexid", "id": "subunitsuniprotids?", "paper": "pubmedid pmid"},
        needs=("complex", "id"),
        template="databases/corum",
        adds=(LEFT_OUT,),
        is_portable=True,
    ),
    Headed(
        name="complex-portal",
        kind="membership",
        may_be_gold=True,
        mark="stoichiometry",
        fields={"complex": "x?complexac", "members": "identifiersandstoichiometry.*"},
        needs=("complex", "members"),
        template="databases/complex_portal",
        adds=("id", LEFT_OUT),
    ),
    Headed(
        name="saint",
        kind="score",
        score_range=(0, 1),
        mark="prey",
        fields={"a": "bait", "prey": "prey", "gene": "preygene", "score": "saintscore avgp"},
        needs=("a", "prey", "score"),
        template="databases/saint",
        adds=("b",),
    ),
    Headed(
        name="mist",
        kind="score",
        score_range=(0, 1),
        mark="mist",
        fields={"a": "bait", "b": "prey", "score": "mist(score)? mist(hiv|self)"},
        needs=("a", "b", "score"),
        is_portable=True,
    ),
)
