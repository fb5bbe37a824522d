"""Parquet files and data frames, which are typed already and are read in place."""

import re
from pathlib import Path
from typing import Any

import duckdb

from pysuba.engine.database import Database
from pysuba.engine.templates import identifier
from pysuba.errors import PysubaError
from pysuba.io.readers.scans import scan_parquet
from pysuba.io.readers.table import Table


def read_parquet(db: Database, name: str, path: Path, file: Path) -> Table:
    try:
        view = db.create(name, f"select * from {scan_parquet(path)}", view=True)
    except duckdb.Error as error:
        raise PysubaError(f"cannot read {file} as Parquet: {str(error).splitlines()[0]}") from error
    return Table(view, db.columns(view), "parquet")


def read_frame(db: Database, name: str, frame: Any) -> Table:
    if any(getattr(getattr(frame, "index", None), "names", ())):  # pandas users often keep their ids in the index
        frame = frame.reset_index(allow_duplicates=True)
    elif hasattr(frame, "read_all"):  # a stream can be scanned only once
        frame = frame.read_all()
    try:
        db.connection.register(f"pysuba_{name}", frame)
    except duckdb.Error as error:
        raise PysubaError(
            f"cannot read this {type(frame).__name__} as a table. "
            "Give a path, or a pandas, Polars or Arrow table with at least one column."
        ) from error
    view = db.create(name, f"select * from {identifier(f'pysuba_{name}')}", view=True)
    columns = db.columns(view)
    return Table(view, columns, "frame", headerless=all(re.fullmatch(r"(column_?)?\d+", name) for name in columns))
