"""The tables of one load: which MySQL table is which DuckDB table, and the rows on their way to each."""

from dataclasses import dataclass
from pathlib import Path

from pysuba.io.dump.batch import Batch, Insert
from pysuba.io.dump.faults import Refusal, located
from pysuba.io.dump.rows import Rows
from pysuba.io.dump.schema import Table
from pysuba.io.dump.source import MIB
from pysuba.io.dump.store import Store

BATCH_BYTES = 24 * MIB


@dataclass
class Entry:
    table: Table
    name: str  # in the dump
    origin: Path  # the file that defined it
    waiting: Batch | None = None
    unchecked: tuple[str, Path, int] | None = None  # what to do with duplicates among the newest rows, and their place
    rows_given: int = 0
    from_rows_file: bool = False


class Tables:
    def __init__(self, store: Store, *, replace: bool) -> None:
        self.renamed: list[str] = []
        self._store, self._replace = store, replace
        self._entries: dict[str, dict[str | None, Entry]] = {}  # by name, then by database
        self._taken: set[str] = set()
        self._waiting_bytes = 0

    def entries(self) -> list[Entry]:
        return [entry for namesakes in self._entries.values() for entry in namesakes.values()]

    def find(self, database: str | None, name: str) -> Entry | None:
        """A table of this load. A file that names no database may mean the one that another file names."""
        namesakes = self._entries.get(name, {})
        if database in namesakes:
            return namesakes[database]
        return next(iter(namesakes.values())) if len(namesakes) == 1 and None in (database, *namesakes) else None

    def for_rows_file(self, name: str, path: Path) -> Entry:
        """The table that a file of tab-separated rows is named after. Case is ignored, as some file systems do."""
        spellings = [known for known, namesakes in self._entries.items() if namesakes and known.lower() == name.lower()]
        name = name if name in spellings or not spellings else spellings[0]
        if len(self._entries.get(name, ())) > 1:
            raise Refusal(f'several databases have a table "{name}". Load each database by itself.')
        entry = self.require(None, name, path)
        if entry.rows_given and not entry.from_rows_file:
            raise Refusal(f'table "{name}" has rows in {entry.origin} already. Rename this file, or leave it out.')
        entry.from_rows_file = True
        return entry

    def require(self, database: str | None, name: str, path: Path, *, refill: bool = True) -> Entry:
        """A table of this load, or else one that an earlier load defined, to be filled afresh."""
        if entry := self.find(database, name):
            return entry
        for table in map(self._store.recall, [f"{database}_{name}", name] if database else [name]):
            if table and (table.database == database or (table.name == name and None in (table.database, database))):
                empty = not self._store.count(table.name)
                if not (empty or refill):
                    raise Refusal(f'table "{name}" is from an earlier load. To alter it, load all its files together.')
                return self._register(table, name, path, may_replace=empty)
        raise Refusal(f'table "{name}" is not defined. Give the file with its CREATE TABLE first.')

    def create(self, table: Table, path: Path) -> None:
        name = table.name
        if entry := self.find(table.database, name):
            raise Refusal(f'table "{name}" is defined twice, here and earlier in {entry.origin}.')
        if name.lower() in self._taken:
            table.name = f"{table.database}_{name}"
            if table.name.lower() in self._taken or not table.database:
                raise Refusal(f'another table has the name "{name}", letter case aside. Rename one of them.')
            self.renamed.append(f"{table.database}.{name} as {table.name}")
        self._register(table, name, path, may_replace=False)

    def _register(self, table: Table, name: str, path: Path, *, may_replace: bool) -> Entry:
        if table.name.lower() in self._store.existing and not (may_replace or self._replace):
            raise _exists(table.name)
        self._store.create(table)
        self._taken.add(table.name.lower())
        entry = self._entries.setdefault(name, {})[table.database] = Entry(table, name, path)
        return entry

    def empty(self, entry: Entry, path: Path) -> None:
        self._discard(entry, path)
        self._store.create(entry.table)

    def drop(self, entry: Entry, path: Path) -> None:
        self._discard(entry, path)
        self._taken.remove(entry.table.name.lower())
        del self._entries[entry.name][entry.table.database]

    def _discard(self, entry: Entry, path: Path) -> None:
        if entry.rows_given:
            if entry.origin != path and not self._replace:
                raise _exists(entry.table.name)
            self._store.changes["discarded", entry.table.name] += entry.rows_given
        entry.waiting, entry.unchecked, entry.rows_given = None, None, 0
        self._store.drop(entry.table.name, ours=True)

    def add(self, entry: Entry, insert: Insert, line: int, rows: Rows) -> None:
        if entry.waiting is not None and entry.waiting.insert != insert:
            self._write(entry)
        if entry.unchecked and entry.unchecked[0] != insert.on_duplicate:
            self.settle(entry)
        if entry.waiting is None:
            entry.waiting = Batch(entry.table, insert)
        entry.waiting.pieces.append((line, rows))
        entry.unchecked = entry.unchecked or (insert.on_duplicate, insert.path, line)
        entry.rows_given += len(rows)
        self._waiting_bytes += rows.weight + 8 * len(rows) * (len(entry.table.columns) - len(insert.columns))
        if self._waiting_bytes > BATCH_BYTES:
            self._waiting_bytes = 0
            for each in self.entries():
                self._write(each)

    def settle(self, entry: Entry) -> None:
        """Brings a table up to date with every statement so far."""
        self._write(entry)
        if entry.unchecked and entry.table.unique_keys:
            on_duplicate, path, line = entry.unchecked
            with located(path, line):
                self._store.enforce_keys(entry.table, on_duplicate)
        entry.unchecked = None

    def _write(self, entry: Entry) -> None:
        if entry.waiting is not None:
            self._store.write(entry.waiting)
            entry.waiting = None


def _exists(name: str) -> Refusal:
    return Refusal(f'table "{name}" exists already. To replace it, use --replace (replace=True in Python).')
