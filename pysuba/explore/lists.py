"""Lists of proteins or pairs that users give to a query: as a file, a data frame, text or a Python collection."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, macros, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding.binder import Binder
from pysuba.evidence.binding.contents import Contents
from pysuba.evidence.ids.lookup import matches, respelled
from pysuba.evidence.staged import Evidence
from pysuba.io.readers import Table, recognise
from pysuba.model.file import input_of
from pysuba.model.inputs import Form, is_frame

FORMS = {"proteins": Form(("id",), ("weight",), positional=False), "pairs": Form(("a", "b"))}
MOST_ROWS = 2000  # that are searched for the column of ids
_PLAIN_TEXT = ("tsv", "csv", "spaces", "complexes")
_TYPED_ID = re.compile(r"[A-Za-z][^,;\s]*;\d{1,2}[A-Za-z]?(?![\w-])|[^,;\s]+")  # PIP1;2 is one gene
_numbers = count(1)  # an earlier query may still be reading its own list


def listed(db: Database, evidence: Evidence, name: str, value: Any, notices: list[str]) -> Sql:
    """The list as a table of its own, with each id spelled as the run spells it."""
    form = FORMS[name]
    if isinstance(value, str) and not (len(value) < 250 and Path(value).exists()):
        value = _typed(name, value)
    if isinstance(value, str | Path) or is_frame(value) or (isinstance(value, Mapping) and "file" in value):
        rows = _read(db, evidence, name, value)
    else:
        columns = {role: "double" if role == "weight" else "varchar" for role in form.roles}
        rows = db.put("list", columns | {"left_out": "varchar"}, _entries(name, value))
    table = db.create(f"given_{next(_numbers)}", respelled(evidence.model, rows, form.required, form.optional))
    if name == "proteins":
        _check_proteins(db, table, notices)
    return table


def spelled_out(db: Database, table: Sql) -> Sql:
    """A list as rows within the SQL, for a client that lacks its table."""
    return Sql(macros("macros").rows_of(db.columns(table), db.rows(f"from {table}")))


def _typed(name: str, text: str) -> list[Any]:
    """The ids, or the pairs of them, in text that names no file."""
    if re.search(r"\.(txt|[ct]sv|xlsx|parquet|gz|sif|abc)$", text, re.IGNORECASE):
        raise PysubaError(f"{text} does not exist.")
    ids = _TYPED_ID.findall(text)
    if name == "proteins":
        return ids
    if len(ids) % 2:
        raise PysubaError(f'the list "{name}" ends in {ids[-1]}, which has no partner. Give two ids for each pair.')
    return list(zip(ids[::2], ids[1::2], strict=True))


def _entries(name: str, value: Any) -> list[tuple[Any, ...]]:
    """The rows of a Python collection. Cells that an entry lacks become NULL."""
    if not isinstance(value, Iterable):
        value = [value]  # an Entrez id, which the command line reads as a number
    entries = value.items() if isinstance(value, Mapping) else value
    rows = [tuple(entry) if isinstance(entry, tuple | list) else (entry,) for entry in entries]
    form = FORMS[name]
    for row in rows:
        if not len(form.required) <= len(row) <= len(form.roles):
            shapes = dict.fromkeys(f"({', '.join(roles)})" for roles in (form.required, form.roles))
            raise PysubaError(f'the list "{name}" has the entry {row!r}. Give each as {" or ".join(shapes)}.')
    return [row for row in rows if row[0] == row[0]]  # NaN, which is a gap, differs from itself


def _read(db: Database, evidence: Evidence, name: str, value: Any) -> Sql:
    """Whatever its columns are called, a list's ids are in the one that has the most of them."""
    spec, what, binder = input_of(value, name), f'the list "{name}"', Binder(db, evidence.places, "list")
    if name == "proteins" and "id" not in spec.columns:
        if isinstance(spec.file, Path) and spec.file.exists() and recognise(spec.file) in _PLAIN_TEXT:
            spec.format = spec.format or "table"  # several ids on a line are no complex here
        table = binder.table(what, spec)
        contents, known = Contents(db, table), _known_cells(db, evidence, table)
        if len(known) > 1 and contents.counts_up(first := next(iter(known))):
            del known[first]
        is_one_line = all(len(contents.cells(column)) == 1 for column in known)
        if table.headerless and len(known) > 1 and (is_one_line or 2 * min(known.values()) > max(known.values())):
            return Sql(f"({render('staging/ids/cells', rows=table.sql, columns=list(known))})")
        if "id" not in table.roles or not known.get(table.roles["id"]):
            spec.columns = {**spec.columns, "id": max(known, key=known.__getitem__)}
        last = list(known)[-1]
        if table.headerless and len(known) == 2 and not known[last] and contents.holds_any_number(last):
            spec.columns = {"weight": last, **spec.columns}
    return binder.bind(what, spec, [FORMS[name]]).rows


def _known_cells(db: Database, evidence: Evidence, table: Table) -> dict[str, int]:
    """How many of each column's first cells name a protein of the run."""
    first = {"rows": db.create("list_top", f"from {table.sql} limit {MOST_ROWS}"), "columns": list(table.columns)}
    found = db.create("list_ids", matches(evidence.model, render("staging/ids/cells", **first)))
    [counts] = db.rows(render("staging/ids/known_cells", found=found, **first))
    return dict(zip(table.columns, counts, strict=True))


def _check_proteins(db: Database, table: Sql, notices: list[str]) -> None:
    [(known, unknown, example, misweighted)] = db.rows(render("staging/ids/protein_list", table=table))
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
