"""The tables that users explore, in which the pipeline's numbers have their names. Each is made when first named."""

import re
from collections.abc import Iterable

import numpy as np

from pysuba.engine.base import Engine
from pysuba.engine.database import Database
from pysuba.engine.templates import render
from pysuba.evidence.staged import LABELS, Evidence
from pysuba.evidence.vocabulary import CONFIDENCE, LISTED
from pysuba.evidence.words import words_of
from pysuba.inference.blocks import Layout
from pysuba.inference.families.beta import MARGIN, SCORE
from pysuba.inference.training.statistics import Sums, weighted
from pysuba.pipeline import Run

VIEWS = ("universe", "gold", "evidence", "features", "fitted_scores", "statements")
OF_EVIDENCE = (*VIEWS, "counts", "summary")
OF_FIT = ("calls", "weights", "parameters", "prior")
TABLES = (*OF_EVIDENCE, *OF_FIT, "categories", "locations", "sources")


def feature_names(evidence: Evidence) -> dict[str, list[str]]:
    """The features that tables for users have as columns. Being listed is one only where there is no other."""
    layout, shown = Layout.of(evidence), {}
    for source, family in layout.families.items():
        names = family.completed(dict.fromkeys(layout.names[source], np.zeros(0)), np.zeros(0))
        hidden = (LISTED, CONFIDENCE, SCORE if family.source.family == "beta" else None)
        shown[source] = [name for name in names if name not in hidden] or [LISTED]
    return shown


def publish_evidence(db: Engine, name: str, evidence: Evidence) -> None:
    """`summary` needs the evidence to have been scored, since that pass is what counts the universe."""
    if name == "counts":
        columns = dict.fromkeys(("source", "category", "feature"), "varchar") | {"count": "double", "size": "bigint"}
        db.put(name, columns, _counts(db, evidence))
    elif name in OF_EVIDENCE:
        values = {"task": evidence.task, "categories": evidence.categories, "locations": evidence.places.locations}
        select = render(f"explore/published/{name}", **values, margin=MARGIN, **_particulars(db, name, evidence))
        db.create(name, select, view=name in VIEWS)


def _particulars(db: Engine, name: str, evidence: Evidence) -> dict[str, object]:
    """What only one table's template reads."""
    outside = [rows for rows in evidence.rows.values() if rows.may_be_outside]
    if name == "summary":
        return {"labelled": evidence.labelled, "may_be_outside": [rows.number for rows in outside]}
    if name == "evidence":
        tables = {rows.table: db.columns(rows.table) for rows in evidence.rows.values()}
        return {"tables": tables, "may_be_outside": [rows.table for rows in outside]}
    if name == "features":
        sources = list(enumerate(evidence.sources.values()))
        return {
            "listed_apart": [
                number for number, shown in enumerate(feature_names(evidence).values()) if shown != [LISTED]
            ],
            "answer_none": [number for number, one in sources if (one.family, one.absent) == ("categorical", "count")],
        }
    if name == "fitted_scores":
        return {"lowest": evidence.model.keeps_lowest}
    return {"words": words_of(evidence)} if name == "statements" else {}


def _counts(db: Engine, evidence: Evidence) -> Iterable[tuple[object, ...]]:
    sums = Sums.of(db, evidence, weighted(LABELS))
    for source, names in feature_names(evidence).items():
        statistics = sums.statistics(source)
        for place, category in enumerate(evidence.categories):
            for name in dict.fromkeys([LISTED, *names]):
                yield source, category, name, statistics.total[name][place], round(statistics.sizes[place])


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
