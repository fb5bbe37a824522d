"""Reads a file that a test has just written, and hands back its rows."""

from itertools import count
from pathlib import Path

import pytest

from pysuba.engine.database import Database
from pysuba.engine.templates import identifier
from pysuba.io import readers


class Reading:
    def __init__(self, db, table):
        self.db, self.table = db, table

    def rows(self, *columns):
        """The usable rows. Columns are named by role, or by their own names."""
        chosen = ", ".join(identifier(self.table.roles.get(name, name)) for name in columns or self.table.columns)
        return self.db.rows(f"select {chosen} from {self.table.sql} where {self.table.left_out or 'null'} is null")

    @property
    def left_out(self):
        reason = self.table.left_out or "null::varchar"
        return dict(
            self.db.rows(f"select {reason}, count(*) from {self.table.sql} where {reason} is not null group by 1")
        )


@pytest.fixture(scope="package")
def db():
    database = Database(threads=1)
    yield database
    database.close()


@pytest.fixture(scope="package")
def read(db, tmp_path_factory):
    folder, numbers = tmp_path_factory.mktemp("inputs"), count()

    def read(source, name="input.txt", **options):
        """`source` is a file's content, a path or a frame."""
        if isinstance(source, str | bytes):
            (folder / name).write_bytes(source.encode() if isinstance(source, str) else source)
            source = folder / name
        reading = Reading(db, readers.read(db, f"input_{next(numbers)}", source, readers.ReadOptions(**options)))
        if isinstance(source, Path) and not options:
            assert readers.recognise(source) == reading.table.format
        return reading

    return read
