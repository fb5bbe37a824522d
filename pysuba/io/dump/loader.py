"""One load: several files, read in order, in bounded memory, whole or not at all."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pysuba.engine.database import Database
from pysuba.engine.templates import render
from pysuba.errors import PysubaError, listing
from pysuba.io.dump.batch import Insert
from pysuba.io.dump.faults import located
from pysuba.io.dump.interpreter import Interpreter, Shared
from pysuba.io.dump.notices import notices
from pysuba.io.dump.session import Session, Settings
from pysuba.io.dump.source import MIB, Source
from pysuba.io.dump.statements import Statement, statements
from pysuba.io.dump.store import Store
from pysuba.io.dump.syntax import pattern
from pysuba.io.dump.tabbed import tabbed_rows, table_of
from pysuba.io.dump.tables import BATCH_BYTES, Tables
from pysuba.io.dump.words import Words
from pysuba.support.ahead import ahead
from pysuba.support.progress import progress

_CREATE_TABLE = pattern(rb"create\s+(?:or\s+replace\s+)?table\b")
_DUCKDB_MEMORY = 384 * MIB  # past this, loaded rows go to the database file or to the spill folder


@dataclass(frozen=True)
class Loaded:
    rows: dict[str, int]  # by table
    notices: list[str]  # what was skipped or changed


def load_dumps(
    db: Database, dumps: Sequence[Path], rows_files: Sequence[Path] = (), *, replace: bool = False
) -> Loaded:
    """Loads dumps, then the rows of `mysqldump --tab`, into `db.home`. For a file, call this in `db.home.editing`."""
    paths = [*dumps, *rows_files]
    sizes = _sizes(paths)
    with _transaction(db), _frugal(db), progress(f"Loading {listing(path.name for path in paths)}", sum(sizes)) as show:
        store = Store(db)
        load = Shared(store, Tables(store, replace=replace))
        for number, path in enumerate(paths):
            with _opened(path, show, done=sum(sizes[:number])) as source:
                (_read_statements if number < len(dumps) else _read_rows)(source, load)
        entries = load.tables.entries()
        if not (entries or load.skipped):
            raise PysubaError(f"there are no tables in {listing(paths)}. A MySQL dump has CREATE TABLE or INSERT.")
        for entry in entries:
            load.tables.settle(entry)
        store.record(entry.table for entry in entries)
        return Loaded({entry.table.name: store.count(entry.table.name) for entry in entries}, notices(load))


def tables_defined(path: Path) -> Iterator[str]:
    """The names in a dump's CREATE TABLE statements."""
    with _opened(path, lambda _: None, done=0) as source:
        for statement in statements(source):
            if _CREATE_TABLE.match(statement.text):
                with located(path, statement.line):
                    words = Words(statement.text.decode(errors="replace"))
                    words.accept("create table", "create or replace table")
                    words.accept("if not exists")
                    yield words.table()[1]


def _sizes(paths: Sequence[Path]) -> list[int]:
    if len({path.resolve() for path in paths}) < len(paths):
        raise PysubaError(f"a file is given twice in {listing(paths)}, which would double its rows. Give each once.")
    try:
        return [path.stat().st_size for path in paths]
    except OSError as error:
        raise _unreadable(error) from None


def _unreadable(error: OSError) -> PysubaError:
    return PysubaError(f"cannot read {error.filename}: {error.strerror}.")


@contextmanager
def _opened(path: Path, show: Callable[[float], None], done: int) -> Iterator[Source]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise _unreadable(error) from None
    with file:
        yield Source(path, file, lambda size: show(done + size))


def _read_rows(source: Source, load: Shared) -> None:
    with located(source.path, 1):
        entry = load.tables.for_rows_file(table_of(source.path) or "", source.path)
    columns = tuple(column.name for column in entry.table.columns if not column.invisible)
    insert = Insert(source.path, columns, "fail", Settings(undeclared=True))
    with ahead(tabbed_rows(source, entry.table, columns), Statement.weight, BATCH_BYTES) as stream:
        for piece in stream:
            assert piece.rows is not None
            load.tables.add(entry, insert, piece.line, piece.rows)


def _read_statements(source: Source, load: Shared) -> None:
    session = Session(banner=source.peek(512))
    interpreter = Interpreter(source.path, session, load)
    with ahead(statements(source), Statement.weight, BATCH_BYTES) as stream:
        for statement in stream:
            with located(source.path, statement.line):
                interpreter.read(statement)
    if session.awaited:
        raise source.fault(
            f"the dump is cut off: it ends without the footer that restores {session.awaited.upper()}. "
            "Export or copy it again. If it was shortened on purpose, remove the SET @OLD_… lines from its header."
        )


@contextmanager
def _transaction(db: Database) -> Iterator[None]:
    """Does for tables in memory what `db.home.editing` does for those in a file."""
    if db.home.file:
        yield
        return
    db.execute("begin")
    try:
        yield
    except BaseException:
        db.execute("rollback")
        raise
    db.execute("commit")


@contextmanager
def _frugal(db: Database) -> Iterator[None]:
    """Keeps DuckDB from holding on to every row, as it would with its default of most of the machine's memory."""
    [(limit,)] = db.rows(render("io/dump/memory_limit"))
    if not limit or limit <= _DUCKDB_MEMORY:
        yield
        return
    with db.connection.cursor() as outside:  # of the transaction, which accepts no statements once it has failed
        outside.execute(f"set memory_limit = '{_DUCKDB_MEMORY} bytes'")
        try:
            yield
        finally:
            outside.execute(f"set memory_limit = '{limit} bytes'")
