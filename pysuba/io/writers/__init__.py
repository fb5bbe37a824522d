"""Writes rows to a file, whole or not at all, or to stdout."""

import codecs
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal, cast

import duckdb

from pysuba.engine.connection import arrow_batches
from pysuba.engine.database import Database, Row
from pysuba.engine.read_only import files_read
from pysuba.engine.retry import within_memory
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.io.writers.columns import Column, columns_of
from pysuba.support.files import check_destination, replacing
from pysuba.support.progress import progress

if TYPE_CHECKING:
    from pyarrow import RecordBatch

_PRINTED_ROWS = 2048  # at a time
_ARROW_ROWS = 1 << 16
_DELIMITED = ("tsv", "csv", "abc")
_TEXT_FORMATS = {".tsv": "tsv", ".txt": "tsv", ".csv": "csv", ".json": "json", ".abc": "abc", ".graphml": "graphml"}
_FORMATS = {**_TEXT_FORMATS, ".parquet": "parquet", ".xlsx": "xlsx"}


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses, before any work is done, an output that could not or should not be written."""
    _format_of(path)
    check_destination(path, inputs)
    if path.is_dir():
        raise PysubaError(f"cannot write {path}: it is a folder. Give the name of a file.")


@progress("Writing")
def write(db: Database, select: str, path: Path) -> None:
    """Writes a query's rows in their order, in the format that the extension names."""
    format = _format_of(path)
    if path.exists():
        check_destination(path, files_read(select))
    rows = Sql("(" + select.rstrip("; \t\r\n") + "\n)")
    columns = columns_of(db.relation(f"from {rows}"))
    names = [column.name for column in columns]
    if format in _DELIMITED:
        plain = render("io/writers/plain", rows=rows, columns=columns)
        within_memory(db, lambda: _write_delimited(db, names, arrow_batches(db.relation(plain), _ARROW_ROWS), path))
        return
    _check_columns(names, path)
    with replacing(path) as draft:
        try:
            if format == "xlsx":
                from pysuba.io.writers.workbook import write_workbook

                write_workbook(db, rows, columns, draft)
            else:
                template = "io/writers/graphml" if format == "graphml" else "io/writers/copy"
                copy = render(template, format=format, rows=rows, columns=columns, path=draft)
                within_memory(db, lambda: db.execute(copy))
        except duckdb.Error as error:
            if reason := re.search(r'unwritable: (.*)|Could not write file .*": ([^"]*)', str(error)):
                raise PysubaError(f"cannot write {path}: {reason[1] or reason[2]}") from error
            raise
        if _is_gzipped(path):
            uncompressed = draft.replace(draft.with_name("uncompressed"))
            with uncompressed.open("rb") as source, _opened(draft, like=path) as target:
                shutil.copyfileobj(source, target, 1 << 20)


def print_rows(db: Database, select: str, format: Literal["table", "tsv", "csv", "json"]) -> None:
    """Runs a query once, and prints its rows as they come."""
    result = db.relation(select)  # This runs a statement at once, but only binds a query.
    columns = columns_of(result)
    if format == "table" and result.columns == ["explain_key", "explain_value"]:  # A drawing needs its own lines.
        print(*(plan for _, plan in result.fetchall()), sep="\n")
    elif format == "table":
        from pysuba.io.writers.table import print_table

        with _streamed(db, result, "display", columns) as rows:
            print_table(columns, rows)
    elif format == "json":
        with _streamed(db, result, "objects", columns) as rows:
            sys.stdout.write("[" + "".join(next(rows, ())))
            sys.stdout.writelines(f",\n {line}" for (line,) in rows)
        print("]")
    else:
        _print_delimited(db, result, columns, format)
    sys.stdout.flush()


def _write_delimited(db: Database, names: list[str], batches: Iterable["RecordBatch"], path: Path) -> None:
    from pysuba.io.writers.delimited import Unwritable, lines

    _check_columns(names, path)
    threads = db.threads  # Once rows are streaming, another statement would end them.
    with replacing(path) as draft, _opened(draft, like=path) as file:
        try:
            for text in lines(names, batches, _format_of(path), threads):
                file.write(text)
        except Unwritable as reason:
            raise PysubaError(f"cannot write {path}: {reason}") from None


def _print_delimited(db: Database, result: duckdb.DuckDBPyRelation, columns: list[Column], format: str) -> None:
    from pysuba.io.writers.delimited import lines

    threads, plain = db.threads, render("io/writers/plain", rows=Sql("result"), columns=columns)
    with closing(arrow_batches(cast(duckdb.DuckDBPyRelation, result.query("result", plain)), _ARROW_ROWS)) as batches:
        with progress("Running the query"):
            first = list(islice(batches, 1))
        for text in lines([column.name for column in columns], chain(first, batches), format, threads):
            sys.stdout.write(codecs.decode(text))


@contextmanager
def _streamed(
    db: Database, result: duckdb.DuckDBPyRelation, template: str, columns: list[Column]
) -> Iterator[Iterator[Row]]:
    """A relation's own fetch methods compute every row first. The connection's compute them as they are read."""
    query = result.query("result", render(f"io/writers/{template}", columns=columns))
    assert query is not None
    with progress("Running the query"):
        pending = db.connection.execute(query.sql_query())
        first = pending.fetchmany(_PRINTED_ROWS)
    try:
        yield chain(first, chain.from_iterable(iter(lambda: pending.fetchmany(_PRINTED_ROWS), [])))
    finally:
        pending.abort()


def _check_columns(names: list[str], path: Path) -> None:
    format, of_pairs = _format_of(path), [name.lower() for name in names[:2]] == ["a", "b"]
    if format == "graphml" and not of_pairs:
        raise PysubaError(f"cannot write {path}: .graphml holds a network of pairs (a, b). Use .tsv for other tables.")
    if format == "abc" and (len(names) < 3 or not of_pairs):
        raise PysubaError(f"cannot write {path}: .abc holds weighted pairs (a, b, weight). Use .tsv for other tables.")


def _format_of(path: Path) -> str:
    formats = _TEXT_FORMATS if _is_gzipped(path) else _FORMATS
    if format := formats.get(Path(path.name.lower().removesuffix(".gz")).suffix):
        return format
    raise PysubaError(
        f"cannot tell from its name how to write {path}. "
        f"End it in one of {listing(_FORMATS, most=len(_FORMATS))}. A text format may add .gz."
    )


def _is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def _opened(draft: Path, like: Path) -> IO[bytes]:
    """A draft to write to, which compresses if the final file's name says so."""
    if not _is_gzipped(like):
        return draft.open("wb")
    from isal import igzip

    return cast(IO[bytes], igzip.open(draft, "wb"))
