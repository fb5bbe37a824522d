"""The proteins that must never be split between training and testing."""

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.evidence.binding import Binder, Bound
from pysuba.evidence.lookup import respelled
from pysuba.evidence.staged import Evidence
from pysuba.model.file import Model
from pysuba.model.inputs import GROUP_FORMS, Input


def families_from(db: Engine, evidence: Evidence, groups: Input) -> Sql:
    """Families from groups that the model does not name."""
    bound = Binder(db, evidence.places, "groups").bind("[groups]", groups, GROUP_FORMS)
    return create_families(db, "given_families", bound, evidence.model)


def create_families(db: Engine, name: str, groups: Bound | None, model: Model) -> Sql:
    """Groups that share a gene become one family, so families are the components of the graph of groups."""
    joined = None
    if groups:
        rows = render("staging/ids/group_members", rows=groups.rows, column=groups.wanted[1])
        members = respelled(db, model, Sql(f"({rows})"), ["id"], groups.wanted[1:], members=True)
        links = db.rows(render("inference/group_links", groups=Sql(f"({members})"), column=groups.wanted[1]))
        if not links:
            raise PysubaError(f"{groups.what} shares no id with the other inputs, so it groups nothing.")

        import numpy as np
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        genes, ends = np.unique(np.array(links, dtype=np.str_), return_inverse=True)
        graph = coo_array((np.ones(len(links)), tuple(ends.reshape(-1, 2).T)), shape=(len(genes), len(genes)))
        _, component = connected_components(graph, directed=False)
        firsts = genes[np.unique(component, return_index=True)[1]]
        families = zip(genes.tolist(), firsts[component].tolist(), strict=True)
        joined = db.put(f"{name}_joined", {"gene": "varchar", "family": "varchar"}, families)
    return db.create(name, render("inference/families", joined=joined), view=True)
