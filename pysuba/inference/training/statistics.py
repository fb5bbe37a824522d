"""YᵀX and the other sums that the naive model is estimated from, as SQL computes them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.blocks import Layout
from pysuba.inference.families import Statistics
from pysuba.inference.families.beta import MARGIN
from pysuba.support.arrays import Array

SUMS = 5  # the fields of `Statistics` after its sizes


@dataclass(frozen=True)
class Sums:
    """The statistics of every source, split by fold. The last fold holds the labels that are in no other."""

    sizes: Array  # by fold and class
    features: dict[str, dict[str, Array]]  # by source and name, then by fold, sum and class

    @classmethod
    def of(
        cls,
        db: Engine,
        evidence: Evidence,
        labels: Sql,
        folds: int = 0,
        feature_rows: Sql | None = None,
        hidden: Sql | None = None,
    ) -> Self:
        """From labels(entity, class, weight, fold). A source with labels of its own uses those, less any `hidden`."""
        vocabulary, layout = evidence.vocabulary, Layout.of(evidence)
        sums = np.zeros((vocabulary.size, folds + 1, SUMS, len(evidence.categories)))
        own = {evidence.rows[name].number for name, source in evidence.model.sources.items() if source.references()}
        learned = [rows.number for rows in evidence.rows.values() if rows.number not in own]
        parts = [(labels, feature_rows or evidence.feature_rows, learned)] * bool(learned)
        for number in sorted(own):
            reference = Sql(f"({render('inference/training/own_labels', source=number, hidden=hidden)})")
            parts.append((weighted(reference, rest=folds), Sql("pysuba.reference"), [number]))
        for their_labels, rows, sources in parts:
            values = {"labels": their_labels, "feature_rows": rows, "sources": sources, "margin": MARGIN}
            values["wide"] = evidence.model.wide_sources
            for position, category, fold, *row in db.rows(
                render(
                    "inference/training/statistics", vocabulary=vocabulary, lowest=evidence.model.keeps_lowest, **values
                )
            ):
                sums[position, fold, :, category] = row
        everyone = np.zeros(sums.shape[1:])
        for category, fold, size in db.rows(render("inference/training/sizes", labels=labels)):
            everyone[fold, :2, category] = size
        each = iter(sums)
        features = {
            source: layout.families[source].completed({name: next(each) for name in layout.names[source]}, everyone)
            for source in evidence.model.sources
        }
        return cls(everyone[:, 0], features)

    def statistics(self, source: str, without: int | None = None) -> Statistics:
        """One source's, over all folds but one."""
        kept = np.arange(len(self.sizes)) != without
        features = self.features[source]
        totals = np.array(list(features.values()))[:, kept].sum(axis=1).swapaxes(0, 1)
        return Statistics(self.sizes[kept].sum(axis=0), *(dict(zip(features, each, strict=True)) for each in totals))


def weighted(gold: Sql, folds: Sql | None = None, rest: int = 0) -> Sql:
    """Gold labels as (entity, class, weight, fold). Those that the table `folds` lacks are in the fold `rest`."""
    return Sql(f"({render('inference/training/labels', gold=gold, folds=folds, rest=rest)})")
