"""Translates whole statements."""

from sqlglot import exp

from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.explore.mysql.catalogue import Catalogue
from pysuba.explore.mysql.queries import Translator
from pysuba.explore.mysql.syntax import allow, parse, refusal


def translate(db: Database, sql: str) -> list[str]:
    """One self-contained DuckDB statement for each MySQL statement in `sql`."""
    catalogue = Catalogue(db)
    try:
        return [_statement(node, catalogue) for node in parse(sql)]
    except RecursionError:
        raise PysubaError(
            "this MySQL query nests too deeply. Split its longest expression, using a subquery."
        ) from None


def _statement(node: exp.Expr, catalogue: Catalogue) -> str:
    match node:
        case exp.Query():
            return Translator(catalogue).result(node)
        case exp.Show(name="TABLES"):
            allow(node, "this", "like")
            return catalogue.show_tables(node.text("like") or "%")
        case exp.Show(name="COLUMNS"):
            allow(node, "this", "target")
            return catalogue.describe(node.text("target"))
        case exp.Describe(this=exp.Table() as table):
            return catalogue.describe(table.name, table.db)
    raise refusal(node, "It runs SELECT, SHOW TABLES and DESCRIBE; write anything else in DuckDB's own SQL.")
