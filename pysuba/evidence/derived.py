"""Sources that are computed from the others' evidence, such as how much of a hub each pair's proteins are."""

from dataclasses import replace

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.features import Part
from pysuba.evidence.staged import Evidence
from pysuba.evidence.vocabulary import Vocabulary
from pysuba.model.source import DerivedSource, Source

TABLES = ("derived_features", "derived_vocabulary")


def with_derived(db: Engine, evidence: Evidence, *, stored: bool = False) -> Evidence:
    """The evidence with its task's derived sources. They go in tables of their own, unless `stored` already."""
    learned = {evidence.rows[name].number: name for name, source in evidence.model.sources.items() if not source.fixed}
    derived: dict[str, Source] = {kind: DerivedSource(kind=kind, table="unknown") for kind in evidence.task.derived}
    if not (derived and learned):
        return evidence
    features, numbered = (Sql(f"pysuba.{name}") for name in TABLES)
    if stored:
        vocabulary = Vocabulary.read(db, numbered, [*evidence.sources, *derived])
    else:
        selects = [Sql(source.template.module(sources=learned)) for source in derived.values()]
        parts = [Part(number, select) for number, select in enumerate(selects, len(evidence.sources))]
        with db.in_any_order():
            db.create(TABLES[0], render("evidence/feature_rows", parts=parts))
        vocabulary = Vocabulary.of(db, TABLES[1], features, derived, evidence.categories, evidence.vocabulary)
    both = Sql(f"(select * from {evidence.feature_rows} union all select * from {features})")
    return replace(evidence, derived=derived, without_derived=evidence, vocabulary=vocabulary, feature_rows=both)
