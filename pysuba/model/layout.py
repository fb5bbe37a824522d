"""SUBA's layout, in which the names of tables say what evidence they hold."""

from collections.abc import Collection
from typing import Any

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.errors import PysubaError, listing
from pysuba.model.file import Model
from pysuba.model.inputs import Input
from pysuba.model.kinds import KINDS
from pysuba.model.tasks import TASKS

TASK = TASKS["location"]  # the one that the layout serves
INPUT_TABLES = {"universe": "tair10", "gold": "gold_std"}
SET_ASIDE = "_left_out"  # ends the name of a table of rows that a reader found not to be evidence


def sources_of(tables: Collection[str]) -> dict[str, dict[str, Any]]:
    """The sources among these tables, as a model file would give them."""
    sources: dict[str, dict[str, Any]] = {}
    for table in tables:
        if table.endswith(SET_ASIDE):
            continue
        prefix, _, name = table.lower().partition("_")
        kind = {"atted": "coexpression", "src_ppi": "interactions"}.get(table.lower())
        if kind := kind or (name and {"pred": "predictor", "src": "publications"}.get(prefix)):
            sources[table if name in sources else table[len(prefix) + 1 :] or table] = {"kind": kind, "table": table}
    return sources


def table_for(part: str, kind: str) -> str:
    """The table that holds one part of a SUBA export."""
    return f"{'pred' if kind == 'predictor' else 'src'}_{part}"


def completed(model: Model, db: Engine) -> tuple[Model, list[str]]:
    """A model that names no source takes them from the layout, with the universe and gold that it lacks."""
    if model.sources:
        return model, []
    tables = db.tables()
    found = sources_of(tables) if model.task is TASK else {}
    if not found:
        if not tables:
            raise PysubaError("the model has no evidence. Add a [sources.NAME] table with a kind and a file.")
        raise PysubaError(
            f"no table is named as in SUBA's layout (pred_NAME, src_NAME, atted): there are {listing(tables, 12)}.\n"
            "Describe the tables in a model file, which `pysuba init` drafts, and give it with --model."
        )
    empty = [
        name for name, source in found.items() if not db.rows(f"select 1 from {db.table(source['table'])} limit 1")
    ]
    sources = {name: KINDS[source["kind"]](**source) for name, source in found.items() if name not in empty}
    names = {table.lower() for table in tables}
    inputs = {
        key: Input(table=table) for key, table in INPUT_TABLES.items() if table in names and not getattr(model, key)
    }
    notices = [f"Tables with no rows are not used: {listing(empty, 30)}."] if empty else []
    if not sources:
        raise PysubaError(f"every table of evidence is empty: {listing(empty)}. Load the data as well as the schema.")
    return structs.replace(model, sources=sources, **inputs), notices
