"""One connection to DuckDB: its settings, and the ways to run a statement on it."""

import time
import weakref
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, TypeVar

import duckdb

from pysuba.engine.base import Row
from pysuba.engine.interrupts import stop_on_interrupt
from pysuba.engine.templates import literal
from pysuba.errors import PysubaError
from pysuba.support.files import scratch

if TYPE_CHECKING:
    from pyarrow import RecordBatch

T = TypeVar("T")
Params = list[object] | dict[str, object] | None  # the values of a statement's ? or $name
MOST_THREADS = 4096
# A checkpoint would compress work tables that are about to be dropped. A file that is open for writing sets its own.
NO_CHECKPOINTS = "set checkpoint_threshold = '1000TB'"
OFFLINE = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}


class Connection:
    """An in-memory DuckDB that downloads nothing, and spills to a private folder."""

    def __init__(self, memory_limit: str | None = None, threads: int | None = None) -> None:
        if threads is not None and not 0 < int(threads) <= MOST_THREADS:
            raise PysubaError(f"there cannot be {threads} threads. Give a number from 1 to {MOST_THREADS:,}.")
        self._resources = ExitStack()
        self.scratch = self._resources.enter_context(scratch())
        sound = {"disabled_optimizers": "common_subplan"}  # DuckDB 2.0.1's takes one column of a join for another
        self.connection = duckdb.connect(config={**OFFLINE, **sound, "temp_directory": str(self.scratch / "spill")})
        weakref.finalize(self.connection, self._resources.close)  # a relation may outlive this object, and still spill
        stop_on_interrupt(self.connection)
        self.execute(f"set enable_progress_bar = false; {NO_CHECKPOINTS}")
        if threads is not None:
            self.execute(f"set threads = {literal(threads)}")
        if memory_limit is not None:
            try:
                self.execute(f"set memory_limit = {literal(memory_limit)}")
            except duckdb.ParserException as error:
                raise PysubaError(f"the memory limit is {memory_limit}. Give a size and a unit, as in 4GB.") from error

    def close(self) -> None:
        self.connection.close()
        self._resources.close()

    @property
    def threads(self) -> int:
        return int(self.rows("select current_setting('threads')")[0][0])

    def execute(self, sql: str, params: Params = None) -> None:
        """Runs SQL to its end, since unread rows would block the connection."""
        _heeding_signals(lambda: self.connection.execute(sql, params).complete())

    def rows(self, select: str) -> list[Row]:
        return _heeding_signals(lambda: self.connection.execute(select).fetchall())

    def relation(self, select: str) -> duckdb.DuckDBPyRelation:
        return self.connection.sql(select)

    def columns(self, table: str) -> dict[str, str]:
        """The names and types of a table's columns."""
        return {name: kind for name, kind, *_ in self.rows(f"describe select * from {table}")}

    @contextmanager
    def setting(self, name: str, value: object) -> Iterator[None]:
        """Changes one of DuckDB's settings, only within the block."""
        [(earlier,)] = self.rows(f"select current_setting({literal(name)})")
        self.execute(f"set {name} = {literal(value)}")
        try:
            yield
        finally:
            self.execute(f"set {name} = {literal(earlier)}")


def arrow_batches(relation: duckdb.DuckDBPyRelation, rows: int) -> Generator["RecordBatch", None, None]:
    """Streams a query. Arrow would report DuckDB's errors as the system's, so they are given their own types again."""
    try:
        with relation.to_arrow_reader(rows) as reader:
            yield from reader
    except OSError as error:
        kinds = {"Out of Memory Error": duckdb.OutOfMemoryException, "INTERRUPT Error": duckdb.InterruptException}
        raise kinds.get(str(error).partition(":")[0], duckdb.Error)(str(error)) from None


def _heeding_signals(statement: Callable[[], T]) -> T:
    """Has Python act on the signal that stopped a statement now. Later, it would strike a clean-up and skip it."""
    try:
        return statement()
    except duckdb.InterruptException:
        time.sleep(0)
        raise
