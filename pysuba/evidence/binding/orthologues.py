"""The table of orthologues through which a source about another organism speaks of ours."""

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import macros
from pysuba.evidence.binding.binder import Binder
from pysuba.evidence.binding.bound import Bound
from pysuba.model.inputs import Form, Input
from pysuba.model.roles import find_column

ORTHOLOGUES = Form(("id", "orthologue"))


def bind_orthologues(db: Engine, binder: Binder, source: Bound, spec: Input) -> Bound:
    """Unless `columns` says which is which, the orthologues are in the column that has more of the source's ids."""
    what, is_stated = f"the via of {source.what}", bool(spec.columns)
    if not is_stated:
        table = binder.table(what, spec, every_column=True)
        is_named = "orthologue" in table.roles or all(find_column(role, table.columns) for role in ORTHOLOGUES.roles)
        if len(table.columns) == 2 and not is_named:  # Its columns are named after species, if at all.
            spec = structs.replace(spec, columns={"id": 1, "orthologue": 2})
    via = binder.bind(what, spec, [ORTHOLOGUES])
    if not is_stated:
        [(as_ids, as_orthologues)] = db.rows(macros("staging/orthologues").meetings(source, via))
        if as_ids > as_orthologues:
            via.roles = {"id": via.roles["orthologue"], "orthologue": via.roles["id"]}
    return via
