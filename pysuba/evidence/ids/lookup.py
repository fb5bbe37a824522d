"""Finds the proteins that a user asks about, in a run that is already staged or kept."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render, rows_of
from pysuba.errors import PysubaError, listing
from pysuba.model.file import Model

ALIAS_COLUMNS = {"alias": "varchar", "key": "varchar", "protein": "integer", "ambiguous": "boolean"}


class Matching(NamedTuple):
    """How a model compares ids."""

    merge: bool  # isoforms count as their gene
    keep: bool  # it says that they do not
    exact: bool  # letter case matters

    @classmethod
    def of(cls, model: Model) -> Self:
        return cls(model.isoforms == "merge", model.isoforms == "keep", model.case == "exact")


def find(db: Engine, model: Model, id: str) -> tuple[int, str]:
    """A protein's number, and its id as the universe spells it."""
    for protein, spelled in db.rows(render("staging/ids/own_id", id=str(id))):
        return protein, spelled
    found = db.rows(matches(model, rows_of({"id": "varchar"}, [[str(id)]])))
    if len(found) == 1:
        return found[0][1:]
    choices = render("staging/ids/choices", matching=Matching.of(model), id=str(id).strip())
    if meant := sorted(row[-1] for row in found or db.rows(choices)):
        raise PysubaError(f'"{id}" is ambiguous: it could mean {listing(meant, 10)}. Give the id of one protein.')
    raise PysubaError(f'no input has the id "{id}". {nearest(db, id)}')


def nearest(db: Engine, id: str) -> str:
    """A sentence that offers the scored proteins whose ids are most like this one."""
    found = db.rows(render("staging/ids/nearest", id=str(id)))
    return f"Did you mean {' or '.join(near for (near,) in found)}?"


def matches(model: Model, ids: Sql, *, members: bool = False) -> Sql:
    """A query of (given, protein, id) for a query of `id`. With `members`, a cell may list a complex's members."""
    return render("staging/ids/find", matching=Matching.of(model), members=members, ids=Sql(f"({ids})"))


def respelled(model: Model, rows: Sql, ids: Sequence[str], others: Sequence[str], *, members: bool = False) -> Sql:
    """A query for rows that are no input of the run, with the columns `ids` as the run spells them, and `others`."""
    found = matches(model, render("staging/ids/given", rows=rows, ids=ids), members=members)
    return render("staging/ids/respelled", rows=rows, found=Sql(f"({found})"), ids=ids, others=others)
