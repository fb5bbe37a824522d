"""The tables that users explore, in which the pipeline's numbers have their names. Each is made when first named."""

import re
from collections.abc import Iterable

from pysuba.engine.base import Engine
from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.evidence import Evidence
from pysuba.evidence.staged import LABELS, MATRIX
from pysuba.inference.features import Vocabulary
from pysuba.inference.naive import statistics_query
from pysuba.model.inputs import ENTITY_ROLES
from pysuba.pipeline import Run

OF_EVIDENCE = ("universe", "gold", "evidence", "features", "counts", "fitted_scores", "statements", "summary")
OF_FIT = ("calls", "weights", "parameters", "prior")
TABLES = (*OF_EVIDENCE, *OF_FIT, "categories", "locations", "sources")


def publish_evidence(db: Engine, name: str, evidence: Evidence) -> None:
    if name in ("counts", "features"):
        Vocabulary.of(db, evidence)  # whose table they read
    if name in OF_EVIDENCE:
        values = {
            "task": evidence.model.task,
            "ids": Sql(", ".join(ENTITY_ROLES[evidence.model.task])),
            "named": evidence.task.named,
            "categories": evidence.categories,
            "locations": evidence.places.locations,
            "tables": name == "evidence" and {table: db.columns(table) for table in evidence.tables.values()},
            "statistics": name == "counts" and statistics_query(evidence, LABELS, MATRIX),
            "words": name == "statements" and evidence.words(),
        }
        db.create(name, render(f"explore/published/{name}", **values), view=name != "counts")  # small, and slow


def publish_fit(db: Engine, name: str, run: Run) -> None:
    fit, categories = run.weights.fit, run.evidence.categories
    if name == "prior":
        priors = zip(categories, fit.prior, fit.intercept, strict=True)
        db.put(name, {"category": "varchar", "prior": "double", "intercept": "double"}, priors)
    elif name in ("weights", "parameters"):
        key, by_source = ("term", fit.weights) if name == "weights" else ("parameter", fit.parameters)
        rows = [
            (source, term, category, value)
            for source, named in by_source.items()
            for term, values in named.items()
            for category, value in zip(categories, values, strict=True)
        ]
        db.put(name, {"source": "varchar", key: "varchar", "category": "varchar", "value": "double"}, rows)


def tables_in(db: Database, text: str, dialect: str, wanted: Iterable[str]) -> list[str]:
    """Those of the `wanted` tables that some SQL reads. A table of the user's own has the first claim to its name."""
    words = set(re.findall(r"\w+", text.lower()))
    if not (candidates := [name for name in wanted if name in words]):
        return []
    import sqlglot

    try:
        statements = [
            statement
            for statement in sqlglot.parse(text, read=dialect, error_level=sqlglot.ErrorLevel.IGNORE)
            if statement
        ]
    except sqlglot.errors.SqlglotError:
        return []  # the engine will say what is wrong
    own = {name.lower() for name in db.tables()}
    own |= {cte.alias.lower() for statement in statements for cte in statement.find_all(sqlglot.exp.CTE)}
    own |= {create.this.name.lower() for create in statements if isinstance(create, sqlglot.exp.Create) and create.this}
    tables = [table for statement in statements for table in statement.find_all(sqlglot.exp.Table)]
    read = {table.name.lower() for table in tables if table.db.lower() == "pysuba" or table.name.lower() not in own}
    return [name for name in candidates if name in read]
