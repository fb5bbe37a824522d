"""Tables of orthologues: Ensembl BioMart's, OrthoFinder's, and two bare columns. A cell may list several genes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pysuba.io.readers import delimited
from pysuba.io.readers.described import Described, Headed, squeezed
from pysuba.io.readers.sample import Sample
from pysuba.io.readers.table import Table
from pysuba.io.readers.text import TextFile
from pysuba.model.roles import spelling

_NOT_SPECIES = ("orthogroup", "hog", "og", "genetreeparentclade", "species")
_LOCUS = re.compile(r"(?:LOC_)?([A-Z]{2,6})[._]?\d{1,3}G\d{5}|(ENS[A-Z]*?)[GP]\d{11}", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class _OrthoFinder(Headed):
    """Its columns are named after species. Of more than two, `columns` must pick the pair."""

    def _find(self, cells: list[str], names: Sequence[str]) -> dict[str, Any]:
        species = [name for name in names if squeezed(name) not in _NOT_SPECIES]
        return dict(zip(("id", "orthologue"), species, strict=True)) if len(species) == 2 else {}


@dataclass(frozen=True, kw_only=True)
class _TwoColumns(Described):
    """Known by the loci of one species in the first column, and of another in the second."""

    def recognises(self, sample: Sample) -> bool:
        rows = [row.cells for row in sample.body[1:20] if len(row.cells) < 3]
        ours, theirs = ({_species(cells[side]) for cells in rows if side < len(cells)} - {None} for side in (0, 1))
        return len(ours) == len(theirs) == 1 and ours != theirs

    def read(self, file: TextFile) -> Table:
        table = delimited.read(replace(file, options=replace(file.options, mentions=None)))
        if len(table.columns) < 2:
            raise file.mismatch("it has only one column")
        roles = dict(zip(("id", "orthologue"), table.columns, strict=False))
        if named := {spelling(name): name for name in table.columns if spelling(name) in roles}:
            roles = named
        return replace(table, format=self.name, roles=roles, kind=self.kind)


def _species(cell: str) -> str | None:
    """The letters that open a locus such as Os03g0784300 or ENSMUSG00000000001."""
    locus = _LOCUS.match(cell)
    return (locus[1] or locus[2]).upper() if locus else None


FORMATS = (
    Headed(
        name="biomart",
        kind="orthologues",
        mark="gene",
        fields={
            "id": "genestableid ensemblgeneid",
            "orthologue": "(?!.*paralog).+genestableid .+homologensemblgene",
        },
        needs=("id", "orthologue"),
        is_portable=True,
    ),
    _OrthoFinder(
        name="orthofinder",
        kind="orthologues",
        mark="og",
        fields={"group": "orthogroup hog"},
        needs=("group",),
        is_portable=True,
    ),
    _TwoColumns(name="orthologues", kind="orthologues", is_portable=True),
)
