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
    for protein, spelled in db.rows(render("staging/ids/own_id", spellings=spelling_table(db, model), id=str(id))):
        return protein, spelled
    found = db.rows(matches(db, model, rows_of({"id": "varchar"}, [[str(id)]])))
    if len(found) == 1:
        return found[0][1:]
    choices = render("staging/ids/choices", aliases=alias_table(db), matching=Matching.of(model), id=str(id).strip())
    if meant := sorted(row[-1] for row in found or db.rows(choices)):
        raise PysubaError(f'"{id}" is ambiguous: it could mean {listing(meant, 10)}. Give the id of one protein.')
    raise PysubaError(f'no input has the id "{id}". {nearest(db, model, id)}')


def nearest(db: Engine, model: Model, id: str) -> str:
    """A sentence that offers the scored proteins whose ids are most like this one."""
    found = db.rows(render("staging/ids/nearest", spellings=spelling_table(db, model), id=str(id)))
    return f"Did you mean {' or '.join(near for (near,) in found)}?"


def matches(db: Engine, model: Model, ids: Sql, *, members: bool = False) -> Sql:
    """A query of (given, protein, id) for a query of `id`. With `members`, a cell may list a complex's members."""
    tables = {"ids": Sql(f"({ids})"), "spellings": spelling_table(db, model), "aliases": alias_table(db)}
    return render("staging/ids/find", matching=Matching.of(model), members=members, **tables)


def respelled(
    db: Engine, model: Model, rows: Sql, ids: Sequence[str], others: Sequence[str], *, members: bool = False
) -> Sql:
    """A query for rows that are no input of the run, with the columns `ids` as the run spells them, and `others`."""
    found = matches(db, model, render("staging/ids/given", rows=rows, ids=ids), members=members)
    return render("staging/ids/respelled", rows=rows, found=Sql(f"({found})"), ids=ids, others=others)


def alias_table(db: Engine) -> Sql:
    """The run's aliases, as sql/staging/ids/aliases.sql describes them. A run that was kept in format 1 has none."""
    return Sql(f"({rows_of(ALIAS_COLUMNS, [])})" if _is_format_1(db) else "pysuba.aliases")


def spelling_table(db: Engine, model: Model) -> Sql:
    """The run's spellings, with at least the columns spelling, protein, id, scored and problem."""
    return Sql(f"({render('staging/ids/kept_spellings', task=model.task)})" if _is_format_1(db) else "pysuba.spellings")


def _is_format_1(db: Engine) -> bool:
    return "key" not in db.columns("pysuba.spellings")
