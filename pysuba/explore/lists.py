"""Lists of proteins or pairs that users give to a query: as a file, a data frame, text or a Python collection."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, macros, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding import Binder
from pysuba.evidence.lookup import matches, respelled, spelling_table
from pysuba.evidence.staged import Evidence
from pysuba.model.file import input_of
from pysuba.model.inputs import Form, is_frame

FORMS = {"proteins": Form(("id",), ("weight",), positional=False), "pairs": Form(("a", "b"))}
_numbers = count(1)  # an earlier query may still be reading its own list


def listed(db: Database, evidence: Evidence, name: str, value: Any, notices: list[str]) -> Sql:
    """The list as a table of its own, with each id spelled as the run spells it."""
    form = FORMS[name]
    columns = {role: "double" if role == "weight" else "varchar" for role in (*form.required, *form.optional)}
    if isinstance(value, str) and not (len(value) < 250 and Path(value).exists()):
        if re.search(r"\.(txt|[ct]sv|xlsx|parquet|gz|sif|abc)$", value, re.IGNORECASE):
            raise PysubaError(f"{value} does not exist.")
        words = re.split(r"[,;\s]+", value.strip())
        value = words if name == "proteins" else zip(words[::2], words[1::2], strict=False)
    if isinstance(value, str | Path) or is_frame(value) or (isinstance(value, Mapping) and "file" in value):
        rows = _read(db, evidence, name, value)
    else:
        entries = (
            value.items() if isinstance(value, Mapping) else (entry for entry in value if entry == entry)
        )  # not NaN
        given = [(*(entry if isinstance(entry, tuple | list) else [entry]), None) for entry in entries]
        rows = db.put("list", columns | {"left_out": "varchar"}, given)
    table = db.create(f"given_{next(_numbers)}", respelled(db, evidence.model, rows, form.required, form.optional))
    if name == "proteins":
        _check_proteins(db, table, spelling_table(db, evidence.model), notices)
    return table


def spelled_out(db: Database, table: Sql) -> Sql:
    """A list as rows within the SQL, for a client that lacks its table."""
    return Sql(macros("macros").rows_of(db.columns(table), db.rows(f"from {table}")))


def _read(db: Database, evidence: Evidence, name: str, value: Any) -> Sql:
    """Whatever its columns are called, a list's ids are in the one that has the most of them."""
    spec, what, binder = input_of(value, name), f'the list "{name}"', Binder(db, evidence.places, "list")
    table = binder.table(what, spec)
    if name == "proteins" and "id" not in spec.columns:
        found = db.create("list_ids", matches(db, evidence.model, render("staging/ids/cells", table=table)))
        [known] = db.rows(render("staging/ids/known_cells", table=table, found=found))
        if table.headerless and len(known) > 1 and len(rows := db.rows(f"from {table.sql} limit 2")) == 1:
            columns = {"id": "varchar", "weight": "double", "left_out": "varchar"}
            return db.put("list", columns, [[id] for id in rows[0]])  # all on one line
        spec.columns = {**spec.columns, "id": known.index(max(known)) + 1}
        if table.headerless and len(known) == 2 and known[1] == 0 and _is_numeric(db, table.sql):
            spec.columns["weight"] = 2
    return binder.bind(what, spec, [FORMS[name]]).rows


def _is_numeric(db: Database, table: Sql) -> bool:
    return bool(
        db.rows(f"select bool_or({macros('macros').as_number('#2::varchar', True)} is not null) from {table}")[0][0]
    )


def _check_proteins(db: Database, table: Sql, spellings: Sql, notices: list[str]) -> None:
    [(known, unknown, example, misweighted)] = db.rows(
        render("staging/ids/protein_list", table=table, spellings=spellings)
    )
    if not known:
        why = f"{unknown[0]} against {example}" if unknown else "it is empty"
        raise PysubaError(f"the list shares no id with the universe ({why}). Give the ids that the run uses.")
    if unknown:
        notices.append(f"Not in the universe, and so left out of the shares: {listing(unknown, 10)}.")
    if misweighted:
        id, weight = misweighted
        raise PysubaError(
            f"the list gives {id} the weight {weight:g}. Weights are amounts, from 0 up: not logs or ratios."
        )
