"""The tables that a query can read, with the types that their columns have in MySQL."""

import re
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, identifier, render
from pysuba.errors import PysubaError, suggest
from pysuba.explore.mysql.collations import Collation, Strength
from pysuba.explore.mysql.scope import Field
from pysuba.explore.mysql.values import INEXACT, TEXTUAL, Kind, Value

KINDS = {
    "BOOLEAN": Kind.BOOLEAN,
    "U?(TINYINT|SMALLINT|INTEGER|BIGINT)": Kind.INTEGER,
    r"U?HUGEINT|DECIMAL\(.*\)": Kind.DECIMAL,
    "FLOAT": Kind.FLOAT,
    "DOUBLE": Kind.DOUBLE,
    r"VARCHAR|ENUM\(.*\)": Kind.TEXT,
    "DATE": Kind.DATE,
    "TIMESTAMP": Kind.DATETIME,
}
MYSQL_KINDS = {("set", Kind.INTEGER): Kind.SET, ("enum", Kind.TEXT): Kind.ENUM, ("bit", Kind.INTEGER): Kind.OTHER}


class Column(NamedTuple):
    """A row of sql/explore/mysql/columns.sql."""

    name: str
    sql_type: str
    mysql_type: str | None
    collation: str | None
    members: list[str] | None
    size: int | None
    scale: int | None

    def value(self, alias: str) -> Value:
        kind = next((kind for types, kind in KINDS.items() if re.fullmatch(types, self.sql_type, re.S)), Kind.OTHER)
        kind = MYSQL_KINDS.get((self.mysql_type or "", kind), kind)
        sql = f"{alias}.{identifier(self.name)}"
        value = Value(sql, kind, unsigned=self.sql_type.startswith("U") and kind != Kind.DECIMAL, stored=True)
        if kind in TEXTUAL:
            sql = f"cast({sql} as varchar)" if self.sql_type.startswith("ENUM") else sql
            collation = Collation((self.collation or Collation().name).replace("utf8_", "utf8mb3_"), Strength.COLUMN)
            return replace(value, sql=sql, scale=None, collation=collation, members=tuple(self.members or ()))
        if kind == Kind.DECIMAL:
            return replace(value, scale=int(self.sql_type.strip(")").partition(",")[2] or 0))
        if kind == Kind.DATETIME:
            return replace(value, scale=self.size or 0)
        return replace(value, scale=self.scale) if kind in INEXACT else value


class Catalogue:
    def __init__(self, db: Database) -> None:
        self.db = db

    @cached_property
    def tables(self) -> list[tuple[str, str, str]]:
        """Each table's database, schema and name, in the order of the search path."""
        return self.db.rows(render("explore/mysql/tables", home=self.db.home.name))

    def find(self, name: str, schema: str = "") -> tuple[str, str, str]:
        tables = [table for table in self.tables if schema.lower() in ("", table[1])]
        for table in tables:
            if table[2].lower() == name.lower():
                return table
        if schema and not tables:
            raise PysubaError(f"unknown database `{schema}`. Write the table's name alone: `{name}`.")
        advice = suggest(name, [table[2] for table in tables]) if tables else "The database has no tables."
        raise PysubaError(f"unknown table `{name}`. {advice}")

    def fields(self, table: tuple[str, str, str], alias: str) -> list[Field]:
        columns = map(Column._make, self.db.rows(self._columns(table)))
        return [Field(column.name, column.value(alias)) for column in columns]

    def show_tables(self, pattern: str) -> str:
        return render("explore/mysql/show_tables", home=self.db.home.name, pattern=pattern)

    def describe(self, name: str, schema: str = "") -> str:
        return render("explore/mysql/describe", columns=self._columns(self.find(name, schema)))

    def _columns(self, table: tuple[str, str, str]) -> Sql:
        database, schema, name = table
        from_dump = schema == "main" and (database, "pysuba", "mysql_columns") in self.tables
        return render("explore/mysql/columns", database=database, schema=schema, table=name, from_dump=from_dump)
