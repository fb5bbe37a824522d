"""What every family provides: its naive Bayes model, and the terms whose weights the calibrated method learns."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from pysuba.evidence.vocabulary import CONFIDENCE, LISTED
from pysuba.model.source import Source
from pysuba.support.arrays import Array, Named

BASELINE = "baseline"  # the term that is 1 for every entity of which the source had the chance to speak
TINY = 1e-300  # Keeps logs finite without smoothing.


@dataclass(frozen=True)
class Statistics:
    """Weighted sums over the labelled entities of each class. The dictionaries are by feature."""

    sizes: Array
    rows: Named  # how many have the feature
    total: Named  # YᵀX
    log: Named  # Σ ln x
    log_rest: Named  # Σ ln (1 − x)
    square: Named  # Σ x²


@dataclass(frozen=True)
class Family:
    """Features are arrays over entities, by name. LISTED is 1 where the source says anything, and otherwise 0.

    The naive log-likelihood is the sum of `naive_terms`, each times its weight for the class.
    """

    source: Source

    missing: ClassVar[float] = 0.0  # the value of a feature that an entity lacks
    is_profile: ClassVar[bool] = False  # whether an entity's features are compared as a whole with labelled entities'

    def completed(self, features: Named, ones: Array) -> Named:
        """The features, with any that follow from the others. Being linear, this serves for their sums too."""
        return features

    def estimate(self, statistics: Statistics, smoothing: float) -> Named:
        """The parameters of the distribution in each class."""
        raise NotImplementedError

    def weigh(self, parameters: Named) -> Named:
        """Each naive term's weight in each class."""
        raise NotImplementedError

    def naive_terms(self, features: Named) -> Named:
        return {**features, BASELINE: self.exposed(features)}

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        """Named groups of like terms. `parameters` are the naive model's."""
        raise NotImplementedError

    def leeway(self, group: str) -> float:
        """How far the weights of a group of calibrated terms may stray from 0, as a multiple of what is usual."""
        return 1.0

    def condensed(self, features: Named) -> tuple[Named, Array | slice]:
        """The features of a few cases that stand for all the entities, which saves work, and each entity's case."""
        return features, slice(None)

    def votes(self, features: Named, categories: list[str]) -> Array:
        """What it says at face value, by class and entity: at most one vote, shared among the classes that it names."""
        votes = np.zeros((len(categories), len(features[LISTED])))
        for name, values in measured(features).items():
            for place in (categories.index(part) for part in name.split(",") if part in categories):
                votes[place] += np.fmax(values, 0)
        return np.asarray(votes / np.maximum(votes.sum(axis=0), 1))

    def support(self, features: Named) -> Array:
        """How strongly it speaks for each pair at face value, from 0 to 1."""
        return features[LISTED]

    def misfit(self, features: Named, parameters: Named) -> Array | None:
        """How far each entity's evidence is from that of the nearest class, if the family has such a distance."""
        return None

    def is_centred(self, features: Named) -> bool:
        """Whether the calibrated method measures it against the typical entity that it had the chance to speak of."""
        return True

    def exposed(self, features: Named) -> Array:
        """1 for each entity of which the source had the chance to speak."""
        return features[LISTED] if self.source.absent == "ignore" else np.ones(len(features[LISTED]))

    def exposure(self, statistics: Statistics) -> Array:
        """N: how many entities of each class the source had the chance to speak of."""
        return statistics.rows[LISTED] if self.source.absent == "ignore" else statistics.sizes


def measured(features: Named) -> Named:
    """The features other than being listed and a predictor's own score."""
    return {name: values for name, values in features.items() if name not in (LISTED, CONFIDENCE)}


def log(values: Array) -> Array:
    return np.log(np.maximum(values, TINY))


def share(part: Array, whole: Array, smoothing: float, outcomes: int) -> Array:
    """Laplace's smoothed frequency. With nothing to go on, the outcomes are equally likely."""
    smoothed = whole + outcomes * smoothing
    return np.where(smoothed > 0, (part + smoothing) / np.maximum(smoothed, TINY), 1 / outcomes)


def yes_or_no(rates: Named) -> Named:
    """The weights of independent features that are 1 at these rates, and otherwise 0."""
    weights = {name: log(rate) - log(1 - rate) for name, rate in rates.items()}
    return {**weights, BASELINE: np.sum([log(1 - rate) for rate in rates.values()], axis=0)} if rates else {}
