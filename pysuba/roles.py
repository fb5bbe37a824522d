"""The roles that an input's columns can play, and the names under which each is found."""

from collections.abc import Iterable

ROLES: dict[str, tuple[str, ...]] = {
    "id": ("locus", "gene", "protein", "agi", "orf", "gene_id", "protein_id"),
    "alias": ("synonym",),
    "location": ("suba_location", "locations", "localisation", "localization"),
    "paper": ("pmid", "pubmed", "pubmed_id"),
    "a": ("locusa", "protein1", "node1", "gene1", "protein_a", "gene_a", "locus"),
    "b": ("locusb", "protein2", "node2", "gene2", "protein_b", "gene_b", "locus_coex"),
    "score": (),
    "rank": (),
    "ave": (),
    "label": (),
    "complex": (),
    "weight": (),
    "group": (),
}


def find_column(role: str, columns: Iterable[str]) -> str | None:
    """The column that plays a role, ignoring letter case and stray spaces. The role's own name wins."""
    spellings = {"_".join(column.lower().split()): column for column in reversed(list(columns))}
    return next((spellings[name] for name in (role, *ROLES[role]) if name in spellings), None)
