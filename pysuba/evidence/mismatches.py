"""Says where inputs' ids fail to meet, and why that is likely to be."""

from collections.abc import Iterator
from dataclasses import replace

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding import Bound
from pysuba.evidence.reading import Inputs
from pysuba.model.file import Model

_MERGE = 'To count isoforms as their gene, set isoforms = "merge" in the model file.'


def require_shared_id(db: Engine, ours: Bound, theirs: list[Bound], whose: str, fate: str) -> None:
    """Raises unless an input shares an id with the others, called `whose`. `fate` says what became of its rows."""
    whole = replace(ours, table=ours.whole or ours.table)
    [(shared, genes, our_id, their_id)] = db.rows(render("staging/checks/shared_ids", ours=[whole], theirs=theirs))
    if our_id is None:
        raise PysubaError(f"{ours.what} has no usable row: it {fate}. Mend it, or remove it.")
    if not shared:
        advice = (
            _MERGE if genes else "If these are different kinds of identifier, map one onto the other with [aliases]."
        )
        if ours.table.format in ("mitab", "biogrid", "gaf"):
            advice += " The file may also have yours: choose them with namespace."
        raise PysubaError(f"{ours.what} shares no id with {whose} ({our_id} against {their_id}).\n{advice}")


def about_ids(db: Engine, model: Model, inputs: Inputs) -> Iterator[str]:
    """Notices about the ids that miss the universe."""
    if model.task == "location" and model.isoforms != "merge":
        for count, outside, inside in db.rows(render("staging/checks/isoforms")):
            yield f"{count:,} ids miss the universe only by an isoform ({outside} against {inside}). {_MERGE}"
    if inputs.aliases and (names := [name for (name,) in db.rows(render("staging/checks/ambiguous"))]):
        yield f"Rows were left out where aliases could mean several proteins: {listing(names, 10)}."
