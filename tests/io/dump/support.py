"""Loads a dump into pysuba and into MariaDB, and reads every cell back from each in one form."""

import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from pysuba.engine.database import Database
from pysuba.engine.templates import identifier
from pysuba.errors import PysubaError
from pysuba.io.dump import load_dumps

_AS_STORED = {"set": "cast({} + 0 as unsigned)", "bit": "cast({} + 0 as unsigned)", "float": "cast({} + 0e0 as double)"}


def write(folder, text, name="dump.sql"):
    path = Path(folder, name)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def contents(db):
    """Each table's rows, in the order loaded."""
    return {name: db.rows(f"select * from {db.home.name}.main.{identifier(name)}") for name in db.tables()}


@cache
def _database():
    """Starting DuckDB takes longer than a small load, so all share one."""
    return Database(threads=1)


def load(*texts, **options):
    """The tables and the notices that these files give."""
    db = _database()
    db.execute("".join(f"drop table {db.table(name)};" for name in db.tables()) + "drop table if exists mysql_columns")
    with tempfile.TemporaryDirectory() as folder:
        paths = [write(folder, text, f"dump{number or ''}.sql") for number, text in enumerate(texts)]
        loaded = load_dumps(db, paths, **options)
        tables = contents(db)
    assert loaded.rows == {name: len(rows) for name, rows in tables.items()}
    return tables, loaded.notices


def refusal(*texts):
    with pytest.raises(PysubaError) as caught:
        load(*texts)
    return str(caught.value)


def restored(mariadb, database):
    """Each table's rows in MariaDB, with zero dates as None."""
    tables = {}
    with mariadb.connect(database) as connection, connection.cursor() as cursor:
        cursor.execute("show full tables where table_type = 'BASE TABLE'")
        for table, _ in cursor.fetchall():
            cursor.execute(f"show columns from {_quoted(table)}")
            columns = [(name, kind.partition("(")[0].split()[0]) for name, kind, *_ in cursor.fetchall()]
            cells = [_AS_STORED.get(kind, "{}").format(_quoted(name)) for name, kind in columns]
            cursor.execute(f"select {', '.join(cells)} from {_quoted(table)}")
            dates = [kind in ("date", "datetime", "timestamp") for _, kind in columns]
            tables[table] = [
                tuple(None if date and isinstance(cell, str) else cell for cell, date in zip(row, dates, strict=True))
                for row in cursor.fetchall()
            ]
    return tables


def _quoted(name):
    return "`" + name.replace("`", "``") + "`"


def assert_same(ours, theirs):
    assert ours.keys() == theirs.keys()
    for name in ours:
        mine, judged = Counter(ours[name]), Counter(theirs[name])
        assert (list(mine - judged)[:3], list(judged - mine)[:3]) == ([], []), name


def assert_as_mariadb(mariadb, text):
    """Returns the notices."""
    with tempfile.TemporaryDirectory() as folder:
        mariadb.restore("judge", write(folder, text))
    tables, notices = load(text)
    assert any(tables.values())
    assert_same(tables, restored(mariadb, "judge"))
    return notices
