"""The only module that reaches inside pysuba: for the folds, features and measures that `evaluate` uses."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pysuba import Study
from pysuba.engine.templates import Sql
from pysuba.inference.blocks import gather
from pysuba.inference.evaluation import metrics
from pysuba.inference.evaluation.folds import cross_validate, split
from pysuba.inference.families import family_of
from pysuba.support.arrays import gathered

FOLDS = 5
margin = metrics.margin


@dataclass(frozen=True)
class Features:
    """By entity and feature. A missing number is NaN."""

    plain: np.ndarray  # calls, counts and scores
    enriched: np.ndarray  # the terms that the calibrated method weighs
    profiles: np.ndarray  # the measurements of the profiles alone


@dataclass(frozen=True)
class Fold:
    training: Features
    shares: np.ndarray  # by training entity and class
    tested: Features
    rows: np.ndarray  # which of the labelled entities are tested


class Validation:
    """One cross-validation, valid until the study's next. Its arrays are by labelled entity and class."""

    def __init__(self, study: Study, seed: int) -> None:
        self._db, self._evidence = study.db, study._pipeline.evidence_for("calibrated")
        held = cross_validate(self._db, self._evidence, "calibrated", folds=FOLDS, seed=seed, ablate=False)
        self._labels, self._weights = held.labels, metrics.resamples(held.labels, held.families, seed)
        self.categories = self._evidence.categories
        self.gold, self.calls = held.labels.gold.T, held.calls.T
        self.entities, self.fold = held.entities, held.labels.fold
        self.small = True if held.beyond_giants is None else held.beyond_giants
        self.chances = {method: held.consensus[method].T for method in ("calibrated", "naive")}

    def proteins(self) -> list[str]:
        named = "select id from pysuba.tested join pysuba.proteins on protein = entity order by entity"
        return [id for (id,) in self._db.rows(named)]

    def values(self) -> np.ndarray:
        """The sources' own features, by labelled entity. They must not depend on labels."""
        features = gather(self._db, self._evidence.plain, Sql("pysuba.tested"))
        return np.transpose([values for own in features.values() for values in own.values()])

    def networks(self) -> list[np.ndarray]:
        """The pairs of the universe, and then all those of each source, as numbers."""
        tables = ["pysuba.entities", *(rows.used for rows in self._evidence.rows.values())]
        return [gathered(self._db.batches(f"select distinct entity from {table}"))[0] for table in tables]

    def folds(self) -> Iterator[Fold]:
        for fold in range(FOLDS):
            training, tested = split(self._db, self._evidence, fold, FOLDS)
            sample, parameters = training.sample, training.fit("calibrated").parameters
            ours, theirs = (self._features(features, parameters) for features in (sample.features, tested))
            yield Fold(ours, sample.shares.T, theirs, self._labels.fold == fold)

    def measures(self, chances: np.ndarray, among: np.ndarray | bool = True) -> dict[str, np.ndarray]:
        """Each measure's value, then its resamples. Every call has the same ones, so differences are paired."""
        ranking = chances[:, 0] if self._evidence.task.ranking_measures else None
        return metrics.measures(chances.T, self._labels, self._weights * among, ranking)

    def mean(self, values: np.ndarray, among: np.ndarray | bool = True) -> np.ndarray:
        """The mean of a value per entity, then its resamples."""
        weights = self._weights * among
        return weights @ values / weights.sum(axis=1)

    def _features(self, by_source: dict, parameters: dict) -> Features:
        plain, enriched, profiles = [], [], []
        for name, source in self._evidence.sources.items():
            values = list(by_source[name].values())
            groups = family_of(source).calibrated_terms(by_source[name], parameters.get(name, {}))
            plain += values
            enriched += [term for group in groups.values() for term in group.values()]
            profiles += values[1:] * (source.kind == "profile")
        return Features(*(np.transpose(each) for each in (plain, enriched, profiles)))
