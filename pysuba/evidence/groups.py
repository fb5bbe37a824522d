"""The proteins that must never be split between training and testing."""

from dataclasses import replace

from pysuba.engine.base import Engine, Row
from pysuba.engine.templates import Sql, macros, render
from pysuba.errors import PysubaError
from pysuba.evidence.binding.binder import Binder
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.ids.lookup import respelled
from pysuba.evidence.staged import Evidence
from pysuba.model.file import Model
from pysuba.model.inputs import GROUP_FORMS, Input


def with_groups(db: Engine, evidence: Evidence, groups: Input) -> Evidence:
    """The evidence with these groups in place of any that the model names."""
    bound = Binder(db, evidence.places, "groups").bind("[groups]", groups, GROUP_FORMS)
    complexes = macros("staging/groups/members").complexes_among(evidence.groups) if evidence.groups else None
    families, whole = create_families(db, "given_", bound, evidence.model, complexes)
    return replace(evidence, families=families, groups=whole)


def create_families(
    db: Engine, prefix: str, groups: Bound | None, model: Model, complexes: Sql | None
) -> tuple[Sql, Sql | None]:
    """Makes the work table of families and, if pairs have any complexes or groups, the one of those.

    A protein cannot be set aside as a pair can, so for proteins the groups that overlap become one family.
    """
    template, parts, joined = macros("staging/groups/members"), [complexes] if complexes else [], None
    if groups:
        rows = render("staging/ids/group_members", rows=groups.rows, column=groups.wanted[1])
        members = respelled(model, Sql(f"({rows})"), ["id"], groups.wanted[1:], members=True)
        select = render("staging/groups/links", groups=Sql(f"({members})"), column=groups.wanted[1])
        if not (links := db.rows(select)):
            raise PysubaError(f"{groups.what} shares no id with the other inputs, so it groups nothing.")
        if model.task.crosses_groups:
            parts.append(template.given(select))
        else:
            joined = db.put(f"{prefix}families_joined", {"gene": "varchar", "family": "varchar"}, _components(links))
    families = db.create(f"{prefix}families", render("staging/groups/families", joined=joined), view=True)
    return families, db.create(f"{prefix}groups", template.all(parts)) if parts else None


def _components(links: list[Row]) -> list[tuple[str, str]]:
    """Each gene, with the first of those that a chain of links joins it to."""
    import numpy as np
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    genes, ends = np.unique(np.array([link[:2] for link in links], dtype=np.str_), return_inverse=True)
    graph = coo_array((np.ones(len(links)), tuple(ends.reshape(-1, 2).T)), shape=(len(genes), len(genes)))
    _, component = connected_components(graph, directed=False)
    firsts = genes[np.unique(component, return_index=True)[1]]
    return list(zip(genes.tolist(), firsts[component].tolist(), strict=True))
