"""Downloads from databases of locations, identifiers and complexes, and the scores of affinity purifications."""

import re
from typing import Any

from pysuba.errors import PysubaError
from pysuba.io.readers.described import Headed, Headless
from pysuba.io.readers.header import UNIPROT_ACCESSION
from pysuba.io.readers.table import LEFT_OUT
from pysuba.io.readers.text import TextFile

_EXPERIMENTAL = "ECO:0000269"
_UNIPROT_FIELDS = {
    "entry": "entry",
    "query": "from yourlist.*",  # the ids that were sent to the mapping service
    "comment": r"subcellular_location_\[cc\]",
    "alias": r"entry_name|gene_names(_\((primary|ordered_locus|orf)_?\))?"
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


FORMATS = (
    Headed(
        name="uniprot",
        kind="multilabel",
        may_be_gold=True,
        absent="ignore",
        mark="[cc]",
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
        fields=_UNIPROT_FIELDS | {"telltale": r"from entry_name gene_names.* protein_names"},
        needs=("entry", "telltale"),
        template="databases/uniprot_ids",
        adds=("id", "alias"),
    ),
    Headless(
        name="idmapping",
        kind="aliases",
        line=rf"{UNIPROT_ACCESSION}[\t,;]UniProtKB-ID[\t,;]",
        columns=("accession", "database", "identifier"),
        roles={"id": "accession", "alias": ["identifier"]},
        template="databases/idmapping",
        adds=(LEFT_OUT,),
    ),
    Headless(
        name="idmapping-selected",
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
            "reliability": r"reliability reliability_\(if\)",
            "main": "(subcellular_)?main_location",
            "additional": "(subcellular_)?additional_location",
            "secreted": "extracellular_location",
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
            "id": "symbol approved_symbol",
            "number": "hgnc_id",
            "status": "status",
            "alias": "hgnc_id|prev(ious)?_symbols?|alias_symbols?|entrez_id|(ncbi|ensembl)_(gene_)?id.*"
            "|uniprot_(ids?|accession).*|refseq_(accession|ids?).*",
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
        fields={"complex": "complex_?id", "id": r"subunits[_(.]+uniprot[_.]ids?[).]?", "paper": "pubmed[_.]id pmid"},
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
        fields={"complex": "complex_ac", "members": r"identifiers_\(and_stoichiometry\).*"},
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
        fields={"a": "bait", "b": "prey", "score": "mist([_.]?score)? mist_.*"},
        needs=("a", "b", "score"),
        is_portable=True,
    ),
)
