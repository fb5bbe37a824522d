"""Carries DuckDB's SQL over to Spark's."""

from typing import Any, ClassVar

import sqlglot
from sqlglot import exp
from sqlglot.generators.spark import SparkGenerator

from pysuba.errors import PysubaError

_RENAMED = {"error": "raise_error", "list_extract": "try_element_at"}  # functions that sqlglot passes on unchanged


class _Generator(SparkGenerator):
    EXPRESSIONS_WITHOUT_NESTED_CTES: ClassVar[set[Any]] = set()  # Spark can nest them, and hoisted their names clash


def translate(select: str, prefix: str) -> str:
    """Work tables become temporary views, whose names start with `prefix`."""

    def carried(node: exp.Expression) -> exp.Expression:
        if isinstance(node, exp.Table) and node.db == "pysuba":
            node.set("alias", node.args.get("alias") or exp.TableAlias(this=node.this.copy()))
            node.set("this", exp.to_identifier(prefix + node.name))
            node.set("db", None)
        elif isinstance(node, exp.Anonymous) and node.name.lower() in _RENAMED:
            node.set("this", _RENAMED[node.name.lower()])
        elif isinstance(node, exp.CTE):
            node.set("materialized", None)
        return node

    try:
        return _Generator(dialect="spark").generate(
            sqlglot.parse_one(select, read="duckdb").transform(carried, copy=False)
        )
    except sqlglot.errors.SqlglotError as error:
        raise PysubaError(f"this SQL cannot be carried over to Spark: {error}") from error
