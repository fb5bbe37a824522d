"""One DuckDB session: work tables in memory, and at most one database file attached beside them."""

import json
import re
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import duckdb

from pysuba.engine.base import Row as Row
from pysuba.engine.base import Transform
from pysuba.engine.templates import Sql, identifier, literal, render
from pysuba.errors import PysubaError
from pysuba.support.files import replacing, scratch

if TYPE_CHECKING:
    from pyarrow import RecordBatch, Schema


T = TypeVar("T")
BATCH_ROWS = 1 << 18
LOT_BYTES = 32 << 20
MOST_THREADS = 4096
_connections: weakref.WeakSet[duckdb.DuckDBPyConnection] = weakref.WeakSet()


def interrupt_all() -> None:
    """Stops every running statement. Any thread may call this."""
    for connection in list(_connections):
        with suppress(duckdb.Error):  # it may have been closed
            connection.interrupt()


def _heeding_signals(statement: Callable[[], T]) -> T:
    """Has Python act on the signal that stopped a statement now. Later, it would strike a clean-up and skip it."""
    try:
        return statement()
    except duckdb.InterruptException:
        time.sleep(0)
        raise


def _lots(batches: Iterable["RecordBatch"]) -> Iterator[list["RecordBatch"]]:
    """Enough batches at a time for all threads to share in storing them."""
    lot, size = [], 0
    for batch in batches:
        lot.append(batch)
        size += batch.nbytes
        if size > LOT_BYTES:
            yield lot
            lot, size = [], 0
    if lot:
        yield lot


class Database:
    """Users' tables are in the `main` schema of `home`. Ours are in the `pysuba` schema."""

    keeps_order = True

    def __init__(self, memory_limit: str | None = None, threads: int | None = None) -> None:
        if threads is not None and not 0 < int(threads) <= MOST_THREADS:
            raise PysubaError(f"there cannot be {threads} threads. Give a number from 1 to {MOST_THREADS:,}.")
        self._resources = ExitStack()
        self.scratch = self._resources.enter_context(scratch())
        offline = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}
        sound = {"disabled_optimizers": "common_subplan"}  # DuckDB 2.0.1's takes one column of a join for another
        self.connection = duckdb.connect(config={**offline, **sound, "temp_directory": str(self.scratch / "spill")})
        weakref.finalize(self.connection, self._resources.close)  # a relation may outlive this object, and still spill
        _connections.add(self.connection)
        self.home = "memory"
        self._made: dict[str, str] = {}  # whether each work table is a table or a view
        self._attached: tuple[Path, bool] | None = None
        self.execute("set enable_progress_bar = false; create schema memory.pysuba")
        self._look_in("memory")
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
    def file(self) -> Path | None:
        return self._attached[0] if self._attached else None

    @property
    def threads(self) -> int:
        return int(self.rows("select current_setting('threads')")[0][0])

    def execute(self, sql: str) -> None:
        _heeding_signals(lambda: self.connection.execute(sql).complete())  # or unread rows would block the connection

    def rows(self, select: str) -> list[Row]:
        return _heeding_signals(lambda: self.connection.execute(select).fetchall())

    def within_memory(self, work: Callable[[], T]) -> T:
        """Does work that is all or nothing. Each thread holds memory that cannot spill, so fewer may succeed."""
        while True:
            try:
                return work()
            except duckdb.OutOfMemoryException:
                if self.threads == 1:
                    raise
            self.execute(f"set threads = {self.threads // 2}")

    def columns(self, table: str) -> dict[str, str]:
        """The names and types of a table's columns."""
        return {name: kind for name, kind, *_ in self.rows(f"describe select * from {table}")}

    def create(self, name: str, select: str, *, view: bool = False) -> Sql:
        """Stores a query's rows, or just the query, as the work table pysuba.NAME."""
        kind = "view" if view else "table"
        if self._made.get(name, kind) != kind:
            self._drop(name)
        statement = f"create or replace {kind} memory.pysuba.{identifier(name)} as {select}"
        self.within_memory(lambda: self.execute(statement))
        self._made[name] = kind
        return Sql(f"pysuba.{identifier(name)}")

    def release(self, *prefixes: str) -> None:
        for name in [name for name, kind in self._made.items() if kind == "table" and name.startswith(prefixes)]:
            self._drop(name)

    @contextmanager
    def in_any_order(self) -> Iterator[None]:
        [(earlier,)] = self.rows("select current_setting('preserve_insertion_order')")
        self.execute("set preserve_insertion_order = false")
        try:
            yield
        finally:
            self.execute(f"set preserve_insertion_order = {literal(earlier)}")

    def put(self, name: str, columns: dict[str, str], rows: Iterable[Iterable[object]]) -> Sql:
        """Stores rows from Python as a work table. As JSON, many rows parse far faster than as SQL."""
        return self.create(name, render("staging/from_json", columns=columns, rows=json.dumps(list(map(list, rows)))))

    def hold(self, name: str, statement: str) -> str | None:
        """Runs a statement that is no plain query, once. If it answers with rows, gives a query for them."""
        answer = self.connection.sql(statement)
        if answer is None or answer.columns in (["Success"], ["Count"]):
            return None
        self.connection.register(name, answer.to_arrow_table())
        return f"select * from {identifier(name)}"

    def snapshot(self, name: str, select: str) -> str:
        """A query for the rows that `select` gives now. They go in a temporary table, which any transaction allows."""
        names, table = self.relation(select).columns, identifier(f"pysuba_{name}")
        self.within_memory(lambda: self.execute(f"create temporary table {table} as {select}"))
        columns = (f"#{position} as {identifier(name)}" for position, name in enumerate(names, 1))  # names may repeat
        return f"select {', '.join(columns)} from {table}"

    def batches(self, select: str) -> Iterator["RecordBatch"]:
        """A query's rows as Arrow batches. Other statements may run while they stream."""
        with self.connection.cursor() as cursor:
            _connections.add(cursor)
            cursor.execute(f"set search_path = {literal(self._search_path)}; set streaming_buffer_size = '32MB'")
            yield from cursor.sql(select).to_arrow_reader(BATCH_ROWS)

    def transform(self, name: str, select: str, function: Transform, schema: "Schema") -> Sql:
        """Stores what `function` makes of a query's batches, in which each entity's rows are together."""
        from pyarrow import Table

        # A sort weighs each part of a union by itself, and so may not see that together they must spill.
        ordered = f"with unsorted as materialized ({select}) from unsorted order by entity"

        def store() -> Sql:
            """Batch by batch, from this thread. As a stream, they would tie up the threads that sort the rows."""
            self.connection.register("pysuba_batch", Table.from_batches([], schema))
            table = self.create(name, "select * from pysuba_batch")
            for batches in _lots(function(self.batches(ordered))):
                self.connection.register("pysuba_batch", Table.from_batches(batches))
                self.execute(f"insert into memory.{table} select * from pysuba_batch")
            self.connection.unregister("pysuba_batch")
            return table

        return self.within_memory(store)

    def relation(self, select: str) -> duckdb.DuckDBPyRelation:
        return self.connection.sql(select)

    def table(self, name: str) -> Sql:
        return Sql(f"{self.home}.main.{identifier(name)}")

    def sets(self) -> list[tuple[str, str, list[str]]]:
        return (
            self.rows(render("staging/sets", home=self.home)) if "mysql_columns" in self.tables(schema="pysuba") else []
        )

    def tables(self, database: str | None = None, schema: str = "main") -> dict[str, str | None]:
        """The users' tables, or those of another schema, with their comments."""
        return dict(self.rows(render("staging/tables", database=database or self.home, schema=schema)))

    def attach(self, path: Path, *, writable: bool = False) -> None:
        """Makes a DuckDB file the home. Its fixed alias keeps a file's name from clashing with a schema's."""
        try:
            self.execute(f"attach {literal(path.resolve())} as data (type duckdb{'' if writable else ', read_only'})")
        except duckdb.Error as error:
            if re.search("lock|already (open|attached)|file handle conflict|another process", str(error), re.I):
                raise PysubaError(
                    f"{path} is in use by another program, such as a DuckDB shell or a notebook. "
                    "Close it there, or work on a copy of the file."
                ) from error
            raise PysubaError(f"cannot open {path} as a DuckDB database: {error}") from error
        self._attached = path, writable
        self._look_in("data")

    def detach(self) -> None:
        self._look_in("memory")
        self.execute("detach data")
        self._attached = None

    @contextmanager
    def editing(self, path: Path) -> Iterator[None]:
        """Attaches a file for one transaction. A failure, Ctrl-C or a kill leaves the file as it was, or absent."""
        with ExitStack() as steps:
            if self._attached:
                steps.callback(self.attach, self._attached[0], writable=self._attached[1])
                self.detach()
            self.attach(path if path.exists() else steps.enter_context(replacing(path)), writable=True)
            steps.callback(self.detach)
            self.execute("begin")
            try:
                yield
                self.execute("commit")
            except BaseException:
                with suppress(duckdb.Error):  # a failed commit has rolled back already
                    self.execute("rollback")
                raise

    def _drop(self, name: str) -> None:
        self.execute(f"drop {self._made.pop(name)} if exists memory.pysuba.{identifier(name)}")

    def _look_in(self, home: str) -> None:
        self.home = home
        kept = "select 1 from duckdb_schemas() where database_name = 'data' and schema_name = 'pysuba'"
        schemas = [f"{home}.main", "memory.pysuba", *(["data.pysuba"] if home == "data" and self.rows(kept) else [])]
        self._search_path = ",".join(schemas)
        self.execute(f"set search_path = {literal(self._search_path)}")
