"""The roles that an input's columns can play, and the names under which each is found."""

from collections.abc import Iterable

ROLES: dict[str, tuple[str, ...]] = {
    "id": ("locus", "gene", "protein", "agi", "orf", "gene_id", "protein_id"),
    "alias": ("synonym",),
    "location": ("suba_location", "locations", "localisation", "localization", "subcellular_location"),
    "paper": ("pmid", "pubmed", "pubmed_id"),
    "a": ("locusa", "protein1", "node1", "gene1", "protein_a", "gene_a", "locus", "source", "from"),
    "b": ("locusb", "protein2", "node2", "gene2", "protein_b", "gene_b", "locus_coex", "target", "to"),
    "score": ("combined_score", "confidence", "probability", "weight"),
    "rank": (),
    "ave": (),
    "label": (),
    "complex": ("complex_id", "complex_name", "complexid", "complexname"),
    "weight": ("abundance",),
    "group": ("family", "orthogroup", "cluster"),
    "grade": (),
    "orthologue": ("ortholog", "orthologues", "orthologs"),
    "values": (),
}
ID_ROLES = ("id", "a", "b", "orthologue")
NUMBER_ROLES = ("score", "rank", "ave", "weight")


def spelling(name: str) -> str:
    """A column's name as it is compared: "#Gene ID " gives gene_id."""
    return "_".join(name.lstrip("#").lower().split())


def unnumbered(name: str) -> str:
    """A column's spelling less any final number: location for "Location 2", and column for one that had no name."""
    return spelling(name).rstrip("0123456789").rstrip("_.")


def by_spelling(columns: Iterable[str]) -> dict[str, str]:
    """Columns under their spellings. Of two that are spelled alike, the first wins."""
    return {spelling(column): column for column in reversed(list(columns))}


def find_column(role: str, columns: Iterable[str]) -> str | None:
    """The column that plays a role, ignoring letter case and stray spaces. The role's own name wins."""
    spellings = by_spelling(columns)
    return next((spellings[name] for name in (spelling(role), *ROLES.get(role, ())) if name in spellings), None)
