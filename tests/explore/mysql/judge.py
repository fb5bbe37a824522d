"""Runs a query on both MariaDB and DuckDB, and compares the answers."""

import math
import re
import unicodedata
from contextlib import closing, contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

import pymysql

from pysuba.engine.database import Database
from pysuba.explore.mysql import translate
from pysuba.io.dump import load_dumps

Number = int | float | Decimal
ALIKE = str.maketrans({"Y": "U", "ß": "S"})  # Ü is Y in Swedish, and U elsewhere


def unspelled(text):
    letters = unicodedata.normalize("NFD", text.translate(ALIKE).upper()).translate(ALIKE)
    return "".join(letter for letter in letters if letter != " " and not unicodedata.combining(letter))


@dataclass
class Judge:
    db: Database
    mariadb: pymysql.Connection

    @classmethod
    @contextmanager
    def loaded(cls, server, name, dump):
        server.restore(name, dump)
        with closing(Database(threads=1)) as db, server.connect(name) as connection:
            load_dumps(db, [dump])
            # The cache takes Müller's answer for myller's, even where the subquery tells them apart.
            connection.query("set optimizer_switch = 'subquery_cache=off'")
            db.rows = cache(db.rows)  # The tables never change, so the translator need look each up only once.
            yield cls(db, connection)

    def ours(self, query):
        [statement] = translate(self.db, query)
        result = self.db.connection.execute(statement)
        return [column[0] for column in result.description], result.fetchall()

    def theirs(self, query):
        with self.mariadb.cursor() as cursor:
            cursor.execute(query)
            return [column[0] for column in cursor.description], cursor.fetchall()

    def check(self, query, *, any_spelling=False):
        (names, rows), (expected_names, expected) = self.ours(query), self.theirs(query)
        assert names == [name or " " for name in expected_names], f"{names} != {expected_names}: {query}"

        def cell(value):
            assert not isinstance(value, bool), query
            return unspelled(value) if any_spelling and isinstance(value, str) else value

        def place(row):
            rough = [f"{float(value) + 0.0:.4e}" if isinstance(value, Number) else str(value) for value in row]
            return rough, [value if isinstance(value, Number) else 0 for value in row]

        rows, expected = ([[cell(value) for value in row] for row in answer] for answer in (rows, expected))
        if not re.search(r"order by [^()]*$", query, re.I):
            rows, expected = sorted(rows, key=place), sorted(expected, key=place)
        assert len(rows) == len(expected), f"{len(rows)} rows, not {len(expected)}: {query}"
        for row, expected_row in zip(rows, expected, strict=True):
            assert all(map(_same, row, expected_row)), f"{row} != {expected_row}: {query}"


def _same(ours, theirs):
    """MariaDB prints a FLOAT to six digits. Exact numbers must be equal."""
    if isinstance(theirs, float) and isinstance(ours, Number):
        return math.isclose(ours, theirs, rel_tol=1e-6, abs_tol=1e-12)
    return ours == theirs
