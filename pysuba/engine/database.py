"""DuckDB as an engine: work tables in memory, beside the user's tables."""

import json
import weakref
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from pysuba.engine import streaming
from pysuba.engine.base import Row as Row
from pysuba.engine.base import Transform
from pysuba.engine.connection import Connection
from pysuba.engine.home import Home
from pysuba.engine.retry import within_memory
from pysuba.engine.templates import Sql, identifier, render

if TYPE_CHECKING:
    from pyarrow import RecordBatch, Schema


class Database(Connection):
    """Users' tables are in the `main` schema of `home`. Ours are in the `pysuba` schema. `Engine` has the contract."""

    def __init__(self, memory_limit: str | None = None, threads: int | None = None, *, trust: bool = False) -> None:
        super().__init__(memory_limit, threads)
        self.execute("create schema memory.pysuba")
        self.home = Home(weakref.proxy(self), trust=trust)  # A cycle would keep a dropped study's file locked.
        self.views: dict[str, str] = {}  # the query of each work view
        self._made: dict[str, str] = {}  # whether each work table is a table or a view

    def create(self, name: str, select: str, *, view: bool = False) -> Sql:
        kind = "view" if view else "table"
        if self._made.get(name, kind) != kind:
            self._drop(name)
        statement = f"create or replace {kind} memory.pysuba.{identifier(name)} as {select}"
        within_memory(self, lambda: self.execute(statement))
        self._made[name] = kind
        if view:
            self.views[name] = select
        return Sql(f"pysuba.{identifier(name)}")

    def append(self, name: str, select: str) -> None:
        within_memory(self, lambda: self.execute(f"insert into memory.pysuba.{identifier(name)} {select}"))

    def put(self, name: str, columns: dict[str, str], rows: Iterable[Iterable[object]]) -> Sql:
        """Stores rows from Python as a work table. As JSON, many rows parse far faster than as SQL."""
        return self.create(name, render("engine/from_json", columns=columns, rows=json.dumps(list(map(list, rows)))))

    def release(self, *prefixes: str) -> None:
        for name in [name for name, kind in self._made.items() if kind == "table" and name.startswith(prefixes)]:
            self._drop(name)

    def in_any_order(self) -> AbstractContextManager[None]:
        return self.setting("preserve_insertion_order", False)

    def batches(self, select: str) -> Iterator["RecordBatch"]:
        return streaming.batches(self, select, self.home.search_path)

    def transform(self, name: str, select: str, function: Transform, schema: "Schema") -> Sql:
        from pyarrow import Table

        def store() -> Sql:
            self.connection.register("pysuba_batch", Table.from_batches([], schema))
            table = self.create(name, "select * from pysuba_batch")
            streaming.transform(self, f"memory.{table}", select, function, self.home.search_path)
            return table

        return within_memory(self, store)

    def table(self, name: str) -> Sql:
        return Sql(f"{self.home.name}.main.{identifier(name)}")

    def tables(self, database: str | None = None, schema: str = "main") -> dict[str, str | None]:
        """The users' tables, or those of another schema, with their comments."""
        return dict(self.rows(render("engine/tables", database=database or self.home.name, schema=schema)))

    def sets(self) -> list[tuple[str, str, list[str]]]:
        if "mysql_columns" not in self.tables(schema="pysuba"):
            return []
        return self.rows(render("engine/sets", home=self.home.name))

    def auto_increments(self) -> set[tuple[str, str]]:
        """(table, column) for each AUTO_INCREMENT column that was loaded from a dump."""
        if "mysql_columns" not in self.tables(schema="pysuba"):
            return set()
        return set(self.rows(render("io/dump/auto_increments", home=self.home.name)))

    def _drop(self, name: str) -> None:
        self.views.pop(name, None)
        self.execute(f"drop {self._made.pop(name)} if exists memory.pysuba.{identifier(name)}")
