"""The seam between the pipeline and what runs its SQL. DuckDB's `Database` is one engine, and Spark another."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Protocol

from pysuba.engine.templates import Sql

if TYPE_CHECKING:
    from pyarrow import RecordBatch, Schema


Row = tuple[Any, ...]
Transform = Callable[[Iterator["RecordBatch"]], Iterator["RecordBatch"]]


class Engine(Protocol):
    """All SQL is given in DuckDB's dialect."""

    def table(self, name: str) -> Sql:
        """How SQL refers to one of the user's tables."""

    def tables(self) -> dict[str, str | None]:
        """The user's tables, with their comments."""

    def sets(self) -> list[tuple[str, str, list[str]]]:
        """(table, column, members) for each SET that was loaded from a dump."""

    def columns(self, table: str) -> dict[str, str]:
        """The names of a table's columns, and their types as DuckDB names them."""

    def create(self, name: str, select: str, *, view: bool = False) -> Sql:
        """Stores a query's rows, or just the query, as the work table pysuba.NAME."""

    def append(self, name: str, select: str) -> None:
        """Adds a query's rows to a work table that is being made."""

    def release(self, *prefixes: str) -> None:
        """Frees the work tables whose names start so, which will not be read again."""

    def in_any_order(self) -> AbstractContextManager[None]:
        """Within this, work tables need not keep the order of their rows, so the parts of a union run side by side."""

    def put(self, name: str, columns: dict[str, str], rows: Iterable[Iterable[object]]) -> Sql:
        """Stores rows from Python as a work table."""

    def rows(self, select: str) -> list[Row]:
        """A small result."""

    def batches(self, select: str) -> Iterator["RecordBatch"]:
        """A bounded result, as Arrow batches."""

    def transform(self, name: str, select: str, function: Transform, schema: "Schema") -> Sql:
        """Stores what `function` makes of a query's batches, in which each entity's rows are together."""

    def relation(self, select: str) -> Any:
        """A query as the engine's own lazy table."""

    def close(self) -> None: ...
