"""Finds the proteins that a user asks about, in a run that is already staged."""

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render, rows_of
from pysuba.errors import PysubaError
from pysuba.model.file import Model


def find(db: Engine, model: Model, id: str) -> tuple[int, str]:
    """A protein's number, and its id as the universe spells it."""
    given = Sql(f"({rows_of({'id': 'varchar'}, [[str(id)]])})")
    for _, protein, spelled in db.rows(render("staging/checks/find", ids=given, merge=model.isoforms == "merge")):
        return protein, spelled
    raise PysubaError(f'no input has the id "{id}". {nearest(db, model, id)}')


def nearest(db: Engine, model: Model, id: str) -> str:
    """A sentence that offers the scored proteins whose ids are most like this one."""
    found = db.rows(render("staging/checks/nearest", task=model.task, id=str(id)))
    return f"Did you mean {' or '.join(near for (near,) in found)}?"
