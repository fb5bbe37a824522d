"""A result's columns, as the writers' templates see them."""

from typing import NamedTuple

from duckdb import DuckDBPyRelation

from pysuba.engine.templates import Sql

FORMULA = r"^([\t\r]|\s*[=+\-@].)"  # how text starts that a spreadsheet would run


class Column(NamedTuple):
    name: str
    kind: str  # integer, real, boolean or text
    type: str  # as DuckDB names it
    value: Sql  # by position, since names may repeat


def columns_of(result: DuckDBPyRelation) -> list[Column]:
    described = enumerate(zip(result.columns, result.types, strict=True), 1)
    return [Column(name, _kind(type.id), type.id, Sql(f"#{position}")) for position, (name, type) in described]


def _kind(type_id: str) -> str:
    if type_id in ("float", "double", "decimal"):
        return "real"
    return "integer" if type_id.endswith(("int", "integer")) else "boolean" if type_id == "boolean" else "text"
