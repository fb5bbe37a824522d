"""The DuckDB side of a load: creates tables, writes batches, enforces unique keys, and records what columns were."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb
import msgspec

from pysuba.engine.database import Database, Row
from pysuba.engine.templates import Sql, identifier, render
from pysuba.io.dump.batch import Batch, Changes
from pysuba.io.dump.charsets import equal_letters
from pysuba.io.dump.faults import Refusal, excerpt
from pysuba.io.dump.schema import Column, Table
from pysuba.support.arrow import Array

_ROW_GROUP = 122_880  # DuckDB's unit of storage, and so of work for one thread
_MAX_ROUNDS = 100
_ROWID_ASIDE = "rowid "  # no column in MySQL ends in a space
_BAD_CELL = re.compile(r"bad cell (\d+) (\d+)")  # raised by dump/insert.sql


@dataclass
class _Loan:
    cells: Array

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self.cells.to_reader(_ROW_GROUP).__arrow_c_stream__(requested_schema)


class Store:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.changes: Changes = Counter()
        self._latest_insert: tuple[tuple[Table, int], Sql] | None = None
        self._run("mysql_columns")
        self.existing = {name.lower(): kind for name, kind in self._run("existing")}

    def create(self, table: Table) -> None:
        self.drop(table.name)
        self._run("create", table=self._quoted(table.name), columns=table.columns)

    def drop(self, name: str, *, ours: bool = False) -> None:
        if kind := self.existing.pop(name.lower(), "table" if ours else None):
            self._run("drop", kind=Sql(kind), table=self._quoted(name))

    def count(self, name: str) -> int:
        return int(self._run("count", table=self._quoted(name))[0][0])

    def write(self, batch: Batch) -> None:
        table, target = batch.table, self._quoted(batch.table.name)
        cells = batch.to_arrow(self.changes, lambda column: self._run("highest", table=target, column=column)[0][0])
        with self._lent(cells):
            try:
                self._db.execute(self._insert_statement(table, batch.insert.settings.utc_offset))
            except duckdb.InvalidInputException as error:
                if not (found := _BAD_CELL.search(str(error))):
                    raise
                row, number = map(int, found.groups())
                column, value = table.columns[number - 1], excerpt(cells.column(number)[row].as_py())
                raise batch.fault(row, column, f'"{value}" does not fit its type, {_declared(column)}.') from None

    def _insert_statement(self, table: Table, utc_offset: int) -> Sql:
        """Rendered once for a run of batches, as that is slow for a wide table."""
        if self._latest_insert is None or self._latest_insert[0] != (table, utc_offset):
            sql = render("io/dump/insert", table=self._quoted(table.name), columns=table.columns, utc_offset=utc_offset)
            self._latest_insert = (table, utc_offset), sql
        return self._latest_insert[1]

    @contextmanager
    def _lent(self, cells: Array) -> Iterator[None]:
        """Shows rows to DuckDB as `dump_batch`. It would keep hold of them until the transaction ends, if it could."""
        loan = _Loan(cells)
        self._db.connection.register("dump_batch", loan)
        try:
            yield
        finally:
            loan.cells = None
        self._db.connection.unregister("dump_batch")

    def enforce_keys(self, table: Table, on_duplicate: str) -> None:
        """Leaves one row for each value of each unique key: the first for INSERT IGNORE, or the last for REPLACE."""
        target = self._quoted(table.name)
        if on_duplicate == "fail":
            for key in table.unique_keys:
                if repeated := self._run("repeated_key", table=target, names=list(key)):
                    names, value = ", ".join(key), excerpt(", ".join(map(str, repeated[0])))
                    raise Refusal(f'table "{table.name}" has two rows with the unique key ({names}) = ({value}).')
            return
        shadowing = [column.name for column in table.columns if column.name.lower() == "rowid"]
        for name in shadowing:
            self._run("rename_column", table=target, old=name, new=_ROWID_ASIDE)
        self._deduplicate(table, on_duplicate)
        for name in shadowing:
            self._run("rename_column", table=target, old=_ROWID_ASIDE, new=name)

    def _deduplicate(self, table: Table, on_duplicate: str) -> None:
        keys = [[_key_part(table.column(name), prefix) for name, prefix in key.items()] for key in table.unique_keys]
        keep_last = on_duplicate == "replace"
        for _ in range(_MAX_ROUNDS):
            [(removed,)] = self._run("deduplicate", table=self._quoted(table.name), keys=keys, keep_last=keep_last)
            if removed:
                self.changes[on_duplicate, table.name] += removed
            if not removed or len(keys) == 1 or keep_last:
                return
        raise Refusal(f'rows of "{table.name}" clash on several keys in a chain over {_MAX_ROUNDS} long, the limit.')

    def lacks_values(self, table: Table, column: Column, *, or_zero: bool) -> bool:
        return bool(self._run("missing_value", table=self._quoted(table.name), column=column, or_zero=or_zero))

    def record(self, tables: Iterable[Table]) -> None:
        definitions = [
            {"name": table.name, "columns": [_described(column) for column in table.columns], "whole": table}
            for table in tables
        ]
        self._run("record", definitions=json.dumps(definitions, default=vars))

    def recall(self, name: str) -> Table | None:
        """The definition that an earlier load recorded, if the table still follows it."""
        if name.lower() not in self.existing or not (found := self._run("recall", name=name)):
            return None
        try:  # Its sizes go into SQL, and the file may be someone else's, so each field must be of its type.
            table = msgspec.convert(json.loads(found[0][0]), Table)
        except ValueError:
            return None
        return table if list(self._db.columns(self._quoted(name))) == [each.name for each in table.columns] else None

    def _quoted(self, name: str) -> Sql:
        return Sql(f"{identifier(self._db.home.name)}.main.{identifier(name)}")

    def _run(self, template: str, **values: Any) -> list[Row]:
        return self._db.rows(render(f"io/dump/{template}", home=self._db.home.name, **values))


def _declared(column: Column) -> str:
    sizes = ",".join(str(size) for size in (column.size, column.scale) if size is not None)
    return (column.type + f"({sizes})" * bool(sizes) + " unsigned" * column.unsigned).upper()


def _described(column: Column) -> dict[str, object]:
    return {"name": column.name, "type": column.mysql_type, "collation": column.collation, "members": column.members}


def _key_part(column: Column, prefix: int | None) -> dict[str, object]:
    collation = (column.collation or "") if column.family == "text" else ""
    return {
        "name": _ROWID_ASIDE if column.name.lower() == "rowid" else column.name,
        "prefix": prefix if column.family in ("text", "blob") else None,
        "padded": bool(collation) and "nopad" not in collation and "0900" not in collation,
        "caseless": collation.endswith("_ci"),
        "equal_letters": equal_letters(collation),
    }
