"""Writes a query's rows to a file, whole or not at all, or to stdout."""

import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Literal, NamedTuple

import duckdb

from pysuba.engine.database import Database, Row
from pysuba.engine.read_only import files_read
from pysuba.engine.retry import within_memory
from pysuba.engine.templates import Sql, literal, render
from pysuba.errors import PysubaError, listing
from pysuba.support.files import check_destination, replacing
from pysuba.support.progress import progress

XLSX_ROWS, XLSX_COLUMNS = 1_048_575, 16_384
TERMINAL_ROWS = 100
_UNBROKEN = 16  # a column this narrow is never wrapped
_BATCH = 2048
_TEXT_FORMATS = {".tsv": "tsv", ".txt": "tsv", ".csv": "csv", ".json": "json", ".abc": "abc", ".graphml": "graphml"}
_FORMATS = {**_TEXT_FORMATS, ".parquet": "parquet", ".xlsx": "xlsx"}
_FORMULA = r"^([\t\r]|\s*[=+\-@].)"


class Column(NamedTuple):
    name: str
    kind: str  # integer, real, boolean or text
    value: Sql  # by position, since names may repeat


def check_output(path: Path, inputs: Iterable[Path]) -> None:
    """Refuses, before any work is done, an output that could not or should not be written."""
    _format_of(path)
    check_destination(path, inputs)
    if path.is_dir():
        raise PysubaError(f"cannot write {path}: it is a folder. Give the name of a file.")


@progress("Writing")
def write(db: Database, select: str, path: Path) -> None:
    """Writes the rows in their order, in the format that the extension names."""
    format = _format_of(path)
    if path.exists():
        check_destination(path, files_read(select))
    rows = Sql("(" + select.rstrip("; \t\r\n") + "\n)")
    columns = _columns(db.connection.sql(f"from {rows}"))
    of_pairs = [column.name.lower() for column in columns[:2]] == ["a", "b"]
    if format == "graphml" and not of_pairs:
        raise PysubaError(f"cannot write {path}: .graphml holds a network of pairs (a, b). Use .tsv for other tables.")
    if format == "abc" and (len(columns) < 3 or not of_pairs):
        raise PysubaError(f"cannot write {path}: .abc holds weighted pairs (a, b, weight). Use .tsv for other tables.")
    with replacing(path) as draft:
        try:
            if format == "xlsx":
                _write_workbook(db, rows, columns, draft)
            elif format == "graphml":
                within_memory(
                    db, lambda: db.execute(render("io/writers/graphml", rows=rows, columns=columns, path=draft))
                )
            else:
                names = [_defused(column.name) if format == "csv" else column.name for column in columns]
                values = {"rows": rows, "columns": columns, "names": names, "formula": _FORMULA}
                within_memory(db, lambda: db.execute(render("io/writers/copy", format=format, path=draft, **values)))
        except duckdb.Error as error:
            if reason := re.search(r'unwritable: (.*)|Could not write file .*": ([^"]*)', str(error)):
                raise PysubaError(f"cannot write {path}: {reason[1] or reason[2]}") from error
            raise
        if path.suffix.lower() == ".gz":
            _compress(draft)


def print_rows(db: Database, select: str, format: Literal["table", "tsv", "csv", "json"]) -> None:
    """Runs a query once, and prints its rows as they come."""
    result = db.connection.sql(select)  # runs a statement at once, but only binds a query
    columns = _columns(result)
    if format == "table" and result.columns == ["explain_key", "explain_value"]:  # a drawing, which needs its lines
        print(*(plan for _, plan in result.fetchall()), sep="\n")
        return
    if format == "table":
        with _streamed(db, result.query("result", render("io/writers/display", columns=columns))) as rows:
            _print_table(columns, rows)
        return
    values = {"format": format, "formula": _FORMULA}
    opening, first_gap, gap, closing = "[", "", ",\n ", "]\n"
    if format != "json":
        names = [Column("", "text", literal(column.name)) for column in columns]
        [(opening,)] = db.rows(render("io/writers/lines", columns=names, rows=None, **values))
        first_gap = gap = closing = "\n"
    spelled = render("io/writers/lines", columns=columns, rows=Sql("result"), **values)
    with _streamed(db, result.query("result", spelled)) as rows:
        lines = chain.from_iterable(rows)
        sys.stdout.write(opening + "".join(first_gap + line for line in islice(lines, 1)))
        while batch := list(islice(lines, _BATCH)):
            sys.stdout.write(gap + gap.join(batch))
    sys.stdout.write(closing)
    sys.stdout.flush()


@contextmanager
def _streamed(db: Database, query: duckdb.DuckDBPyRelation | None) -> Iterator[Iterator[Row]]:
    """A relation's own fetch methods compute every row first. The connection's compute them as they are read."""
    assert query is not None
    with progress("Running the query"):
        pending = db.connection.execute(query.sql_query())
        first = pending.fetchmany(_BATCH)
    try:
        yield chain(first, chain.from_iterable(iter(lambda: pending.fetchmany(_BATCH), [])))
    finally:
        pending.abort()


def _format_of(path: Path) -> str:
    name = path.name.lower()
    formats = _TEXT_FORMATS if name.endswith(".gz") else _FORMATS
    if format := formats.get(Path(name.removesuffix(".gz")).suffix):
        return format
    raise PysubaError(
        f"cannot tell from its name how to write {path}. "
        f"End it in one of {listing(_FORMATS, most=len(_FORMATS))}. A text format may add .gz."
    )


def _columns(result: duckdb.DuckDBPyRelation) -> list[Column]:
    def kind(type_id: str) -> str:
        if type_id in ("float", "double", "decimal"):
            return "real"
        return "integer" if type_id.endswith(("int", "integer")) else "boolean" if type_id == "boolean" else "text"

    described = zip(result.columns, result.types, strict=True)
    return [Column(name, kind(type.id), Sql(f"#{position}")) for position, (name, type) in enumerate(described, 1)]


def _defused(name: str) -> str:
    return "'" + name if re.match(_FORMULA, name, re.DOTALL) else name


def _compress(draft: Path) -> None:
    from isal import igzip

    plain = draft.replace(draft.with_name("plain"))
    with plain.open("rb") as source, igzip.open(draft, "wb") as target:
        shutil.copyfileobj(source, target, 1 << 20)


def _write_workbook(db: Database, rows: Sql, columns: list[Column], draft: Path) -> None:
    """XlsxWriter makes the workbook and its header. SQL spells the other rows, many times faster."""
    from zipfile import ZIP_DEFLATED, ZipFile

    from xlsxwriter import Workbook
    from xlsxwriter.utility import xl_col_to_name

    [(count,)] = db.rows(render("io/writers/sheet_size", rows=rows, columns=columns, most=(XLSX_ROWS, XLSX_COLUMNS)))
    letters = [xl_col_to_name(position) for position in range(len(columns))]
    empty, cells = draft.with_name("empty"), draft.with_name("cells")
    with Workbook(empty, {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for position, column in enumerate(columns):
            sheet.write_string(0, position, column.name, bold)
            sheet.set_column(position, position, max(14, len(column.name) + 2))
    db.execute(render("io/writers/sheet_rows", rows=rows, columns=columns, letters=letters, path=cells))

    with ZipFile(empty) as parts, ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name in parts.namelist():
            top, end, bottom = parts.read(name).partition(b"</sheetData>")
            with archive.open(name, "w", force_zip64=bool(end) and cells.stat().st_size > 1 << 30) as part:
                part.write(re.sub(rb'(?<=<dimension ref=")[^"]*', f"A1:{letters[-1]}{count + 1}".encode(), top))
                if end:
                    with cells.open("rb") as spelled:
                        shutil.copyfileobj(spelled, part, 1 << 20)
                part.write(end + bottom)


def _print_table(columns: list[Column], rows: Iterator[Row]) -> None:
    """Rich lays out the first rows. It is too slow for the rest, which follow in the same columns."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    on_terminal = sys.stdout.isatty()
    first = list(islice(rows, TERMINAL_ROWS))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    slots, least = [], 0
    for position, column in enumerate(columns):
        is_number = column.kind in ("integer", "real")
        table.add_column(Text(column.name), justify="right" if is_number else "left", overflow="fold")
        width = max(map(cell_len, [column.name, *(row[position] for row in first)]))
        table.columns[-1].no_wrap = width <= _UNBROKEN
        least += min(width, _UNBROKEN) + 3
        slots.append(f"%{'' if is_number else '-'}{width}s")
    for row in first:
        table.add_row(*map(Text, row))

    console = Console(force_terminal=on_terminal)
    if not on_terminal or console.width < least:  # squeezed harder, ids and numbers would be cut
        console.width = 1 << 30
    with console.capture() as captured:  # rich would swallow a BrokenPipeError
        console.print(table)
    sys.stdout.write(captured.get())
    if on_terminal and next(rows, None):
        sys.stdout.write(f"These are the first {TERMINAL_ROWS} rows. For all, add --format tsv, or pipe the output.\n")
    elif not on_terminal:
        line = "   ".join(slots) + "\n"
        while cells := tuple(chain.from_iterable(islice(rows, _BATCH))):
            sys.stdout.write(line * (len(cells) // len(columns)) % cells)
    sys.stdout.flush()
