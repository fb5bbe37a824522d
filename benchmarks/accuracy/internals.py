"""The only module that reaches inside pysuba: for the folds, features and measures that `evaluate` uses."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from pysuba.inference.features import Vocabulary

from pysuba import Study
from pysuba.inference.evaluation import metrics
from pysuba.inference.evaluation.folds import _split, cross_validate

FOLDS = 5
margin = metrics.margin


@dataclass(frozen=True)
class Features:
    """By entity and feature."""

    plain: np.ndarray  # calls, counts and scores
    enriched: np.ndarray  # the terms that the calibrated method weighs
    without_hubs: np.ndarray  # the plain features that the naive method has


@dataclass(frozen=True)
class Fold:
    training: Features
    shares: np.ndarray  # by training entity and class
    tested: Features
    rows: np.ndarray  # which of the labelled entities are tested


class Validation:
    """One cross-validation, valid until the study's next. Its arrays are by labelled entity and class."""

    def __init__(self, study: Study, seed: int) -> None:
        self._db, self._evidence = study.db, study._pipeline.evidence
        held = cross_validate(self._db, self._evidence, "calibrated", folds=FOLDS, seed=seed, ablate=False)
        self._labels, self._weights = held.labels, metrics.resamples(held.labels, held.families, seed)
        self.categories = self._evidence.categories
        self.gold, self.calls = held.labels.gold.T, held.calls.T
        self.chances = {method: held.consensus[method].T for method in ("calibrated", "naive")}

    def proteins(self) -> list[str]:
        named = "select id from pysuba.tested join pysuba.proteins on protein = entity order by entity"
        return [id for (id,) in self._db.rows(named)]

    def folds(self) -> Iterator[Fold]:
        vocabulary = Vocabulary.of(self._db, self._evidence)
        for fold in range(FOLDS):
            lessons, tested = _split(self._db, self._evidence, vocabulary, fold)
            sample, rows = lessons.sample, self._labels.fold == fold
            yield Fold(self._features(sample.features), sample.shares.T, self._features(tested), rows)

    def measures(self, chances: np.ndarray, among: np.ndarray | bool = True) -> dict[str, np.ndarray]:
        """Each measure's value, then its resamples. Every call has the same ones, so differences are paired."""
        pairs = self._evidence.model.task == "interaction"
        return metrics.measures(chances.T, self._labels, self._weights * among, ranked=pairs)

    def mean(self, values: np.ndarray, among: np.ndarray | bool = True) -> np.ndarray:
        """The mean of a value per entity, then its resamples."""
        weights = self._weights * among
        return weights @ values / weights.sum(axis=1)

    def _features(self, by_source: dict) -> Features:
        plain, enriched = [], []
        for name, source in self._evidence.sources.items():
            plain += by_source[name].values()
            enriched += [term for group in source.enriched(by_source[name]).values() for term in group.values()]
        own = [values for features in by_source.values() for name, values in features.items() if name != "hub"]
        return Features(*map(np.column_stack, (plain, enriched, own)))
