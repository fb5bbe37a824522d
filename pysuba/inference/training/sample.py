"""A bounded sample of the labelled entities, with their weights and folds."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.inference.blocks import Features
from pysuba.inference.posterior import Fit
from pysuba.support.arrays import Array, gathered

MOST_ROWS = 50_000
MOST_CELLS = 10_000_000


@dataclass(frozen=True)
class Labels:
    """Labelled entities, in the order of their numbers."""

    gold: NDArray[np.bool_]  # by class and entity
    weight: Array  # how many labelled entities each stands for
    fold: NDArray[np.int32]

    @classmethod
    def of(cls, db: Engine, evidence: Evidence, table: Sql) -> "Labels":
        categories, weight, fold = gathered(db.batches(f"select categories, weight, fold from {table} order by entity"))
        return cls(categories >> np.arange(len(evidence.categories))[:, None] & 1 == 1, weight, fold)

    @property
    def shares(self) -> Array:
        """Each entity's one unit of truth, shared equally among its gold classes."""
        return np.asarray(self.gold / self.gold.sum(axis=0))

    def weight_among(self, part: Array | None) -> Array:
        """The weights times `part`, and then scaled class by class, so that the classes have the mix that they had."""
        if part is None or np.all(part == 1):
            return self.weight
        before, after = self.shares @ self.weight, self.shares @ (self.weight * part)
        scale = before / before.sum() * after.sum() / np.maximum(after, 1e-9)
        return np.asarray(self.weight * part * (scale @ self.shares))

    def f1(self, calls: NDArray[np.bool_]) -> float:
        """The F1 of an entity's calls against its gold classes, on average."""
        each = 2 * (calls & self.gold).sum(axis=0) / (calls.sum(axis=0) + self.gold.sum(axis=0))
        return float(np.average(each, weights=self.weight))


@dataclass(frozen=True)
class Sample(Labels):
    features: Features
    influence: Array | None = None  # below 1 for the pairs that touch a giant complex

    def weight_in_fit(self, among: Array | None = None) -> Array:
        """Weights with giants damped, and 0 outside `among`. The classes keep the mix that they have in all labels."""
        if self.influence is None:
            return self.weight_among(among)
        return self.weight_among(self.influence if among is None else self.influence * among)


@dataclass(frozen=True)
class Unlabelled:
    """Tells which entities have no label, for a fit that softens those."""

    labelled: Array  # in order, with a last number that is no entity's

    @classmethod
    def of(cls, db: Engine, fit: Fit) -> "Unlabelled":
        found = gathered(db.batches("select entity from pysuba.labels")) if fit.softens_unlabelled else []
        return cls(np.sort(np.concatenate([*found, [np.iinfo(np.int64).max]])))

    def __call__(self, entities: Array) -> Array:
        return np.asarray(self.labelled[np.searchsorted(self.labelled, entities)] != entities)


def sampled(labels: Sql, evidence: Evidence) -> Sql:
    """As many of the labels as fit in memory, each with its weight."""
    most = min(MOST_ROWS, MOST_CELLS // evidence.vocabulary.size)
    return Sql(f"({render('inference/training/sample', labels=labels, most=most)})")
