"""Naive Bayes: each source's weights come from its own statistics, as if there were no other source."""

from dataclasses import dataclass

import numpy as np

from pysuba.engine.base import Row
from pysuba.engine.templates import Sql, render
from pysuba.evidence import Evidence
from pysuba.inference.features import Vocabulary
from pysuba.inference.posterior import Fit
from pysuba.model.file import Model
from pysuba.model.kinds.base import LISTED, Array, Statistics


@dataclass(frozen=True)
class Sums:
    """The statistics of every source, split by fold. The last fold holds the labels that are in no other."""

    sizes: Array  # by fold and class
    features: dict[str, dict[str, Array]]  # each by fold, statistic and class

    @classmethod
    def of(cls, statistics: list[Row], evidence: Evidence, vocabulary: Vocabulary, folds: int) -> "Sums":
        shape = folds + 1, 4, len(evidence.categories)
        sums = {(-1, LISTED): np.zeros(shape)}
        for number, names in enumerate(vocabulary.names.values()):
            sums |= {(number, code): np.zeros(shape) for code in names}
        for source, feature, bit, fold, *values in statistics:
            sums[source, feature][fold, :, bit.bit_length() - 1] += values
        features = {
            source: vocabulary.sources[source].completed(
                {name: sums[number, code] for code, name in names.items()}, sums[-1, LISTED]
            )
            for number, (source, names) in enumerate(vocabulary.names.items())
        }
        return cls(sums[-1, LISTED][:, 0], features)

    def statistics(self, source: str, without: int | None = None) -> Statistics:
        kept = np.arange(len(self.sizes)) != without
        totals = {name: values[kept].sum(axis=0) for name, values in self.features[source].items()}
        by_feature = [{name: values[statistic] for name, values in totals.items()} for statistic in range(4)]
        return Statistics(self.sizes[kept].sum(axis=0), *by_feature)


def statistics_query(
    evidence: Evidence, labels: Sql, matrix: Sql, hidden: Sql | None = None, training: Sql | None = None
) -> Sql:
    own = [number for number, source in enumerate(evidence.sources.values()) if source.references()]
    return render("inference/statistics", labels=labels, matrix=matrix, training=training, own=own, hidden=hidden)


def fit(model: Model, sums: Sums, without: int | None = None) -> Fit:
    """The naive model with the gold standard's prior, fitted on all folds but one."""
    parameters = {
        name: source.estimate(sums.statistics(name, without), model.smoothing, list(model.members))
        for name, source in model.sources.items()
    }
    weights = {name: source.weigh(parameters[name]) for name, source in model.sources.items()}
    sizes = sums.sizes[np.arange(len(sums.sizes)) != without].sum(axis=0)
    sizes = np.maximum(sizes, 0.5)  # a training fold may lack a rare category
    return Fit("naive", sizes / sizes.sum(), np.zeros(len(sizes)), model.sources, weights, parameters)
