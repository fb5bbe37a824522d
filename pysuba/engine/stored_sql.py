"""What the views, macros and triggers of an attached file would do. A macro can stand in for any built-in function."""

import re
from typing import NamedTuple

from pysuba.engine.connection import Connection
from pysuba.engine.read_only import NotReadOnly, file_references, parsed
from pysuba.engine.templates import render

_NAME = r'(?:"[^"]*"|[^\s"])+'
_VIEW_OPENING = re.compile(rf'CREATE VIEW {_NAME} (?:\((?:"[^"]*"|[^")])*\) )?AS ')


class Stored(NamedTuple):
    what: str  # such as: the view "genes"
    select: str
    reads_files: bool
    fault: str | None  # why it may do more than read


def stored_sql(db: Connection) -> list[Stored]:
    """Each definition in the file. Call this before the file is on the search path, where its macros take effect."""
    tables = frozenset(name for (name,) in db.rows(render("engine/own_tables")))
    stored = []
    for kind, name, definition in db.rows(render("engine/stored_sql")):
        opening = _VIEW_OPENING.match(definition) if kind == "view" else None
        what, select = f'the {kind} "{name}"', definition[opening.end() :] if opening else definition
        try:
            stored.append(Stored(what, select, any(file_references(parsed(select, db.connection), tables)), None))
        except NotReadOnly as fault:
            stored.append(Stored(what, select, False, str(fault)))
    return stored
