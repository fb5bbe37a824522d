"""How much a profile resembles those of each class: kernel ridge regression on the labelled profiles."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.families import measured
from pysuba.support.arrays import Array, Named

LEAST_EXAMPLES, MOST_EXAMPLES = 8, 2500  # labelled profiles. The cost grows with the cube of their number.
MOST_COMPONENTS, WEIGHED_COMPONENTS = 256, 32
NORMAL_SCORES = np.linspace(-2.5, 2.5, 21)
NOISE = 0.3  # the variance, in normal scores, below which a component is taken to be mostly noise
RIDGES, MOST_FOR_RIDGE = (0.1, 0.3, 1.0, 3.0, 10.0), 500  # The ridge is chosen on at most this many examples.
FLOOR = 0.03  # added to a resemblance before its log is taken
SAME = 1e-12  # the squared distance within which a profile is one of the examples
FILLING_ROUNDS = 8
ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Space:
    """Where profiles are compared. Only the order of each column's values matters, so any scale will do."""

    columns: list[str]
    knots: Array  # by column, the values that stand at NORMAL_SCORES
    axes: Array  # the principal components, by column and component
    variances: Array

    @classmethod
    def of(cls, features: Named) -> Self:
        known = {name: values[values == values] for name, values in measured(features).items()}
        shares = [(1 + math.erf(score / math.sqrt(2))) / 2 for score in NORMAL_SCORES]
        knots = {name: np.quantile(values, shares) for name, values in known.items() if len(values)}
        unturned = cls(list(knots), np.array(list(knots.values())), np.zeros(0), np.zeros(0))
        scores = np.nan_to_num(unturned._normal_scores(features))
        if scores.shape[1] <= len(scores):
            variances, axes = np.linalg.eigh(scores.T @ scores / len(scores))
        else:
            _, lengths, rows = np.linalg.svd(scores, full_matrices=False)
            variances, axes = lengths[::-1] ** 2 / len(scores), rows[::-1].T
        variances, axes = variances[::-1][:MOST_COMPONENTS], axes[:, ::-1][:, :MOST_COMPONENTS]
        return replace(unturned, axes=axes[:, variances > 1e-9], variances=variances[variances > 1e-9])

    def points(self, features: Named) -> Array:
        """By entity and component. The labelled profiles lie about 1 from the centre."""
        scores = self._normal_scores(features)
        is_missing = scores != scores
        scores[is_missing] = 0
        if len(gappy := np.flatnonzero(is_missing.any(axis=1))):
            filled, smoothing = scores[gappy], self.axes * self.variances / (self.variances + 1)
            for _ in range(FILLING_ROUNDS):  # A missing value is what the other columns lead one to expect.
                filled = np.where(is_missing[gappy], filled @ smoothing @ self.axes.T, filled)
            scores[gappy] = filled
        # The largest components are shrunk, lest one such as a protein's abundance drown all the others.
        shrinking = (self.variances + NOISE) ** -0.25
        return np.asarray(scores @ self.axes * shrinking / np.sqrt(self.variances @ shrinking**2))

    def _normal_scores(self, features: Named) -> Array:
        scores = np.full((len(self.columns), len(features[LISTED])), np.nan)
        for row, name, knots in zip(scores, self.columns, self.knots, strict=True):
            if name in features:
                distinct, places, ties = np.unique(knots, return_inverse=True, return_counts=True)
                row[:] = np.interp(features[name], distinct, np.bincount(places, NORMAL_SCORES) / ties)
                row[np.isnan(features[name])] = np.nan
        return scores.T


@dataclass(frozen=True)
class Resemblance:
    """An example would resemble itself, so it gets what the other folds say of it, in training and in scoring alike."""

    classes: list[str]
    space: Space
    examples: Array  # the labelled profiles, as points
    usual: Array  # each class's share of the examples
    coefficients: Array  # by example and class
    held_out: Array  # by example and class

    @classmethod
    def of(cls, features: Named, shares: Array, fold: Array, classes: list[str]) -> Self | None:
        """From labelled entities, whose `shares` are by class. None if too few profiles differ to learn anything."""
        chosen = _chosen(np.flatnonzero(features[LISTED]), shares)
        if len(chosen) < LEAST_EXAMPLES or not measured(features):
            return None
        own = {name: values[chosen] for name, values in features.items()}
        space = Space.of(own)
        if not len(space.variances):
            return None
        points = space.points(own)
        twins = (_squared_distances(points, points) < SAME).argmax(axis=1)
        firsts, example, copies = np.unique(twins, return_inverse=True, return_counts=True)
        labels = np.array([np.bincount(example, row) / copies for row in shares[:, chosen]]).T
        usual, points, fold = copies @ labels / copies.sum(), points[firsts], fold[chosen[firsts]]
        kernel = _similarity(_squared_distances(points, points))
        inverse = np.linalg.inv(kernel + np.diag(_ridge_for(kernel, labels - usual) / copies))
        coefficients, held_out = inverse @ (labels - usual), labels - usual
        for rows in (fold == number for number in np.unique(fold)):  # This is what refitting without the fold gives.
            held_out[rows] -= np.linalg.solve(inverse[np.ix_(rows, rows)], coefficients[rows])
        return cls(classes, space, points, usual, coefficients, held_out)

    def shares(self, features: Named) -> Array:
        """By class and entity, roughly the share of that class among the labelled profiles that are like its own."""
        return np.asarray(self._components_and_excess(features)[1] + self.usual[:, None])

    def terms(self, features: Named) -> dict[str, Named]:
        """The calibrated method's terms, by group. They are 0 for an entity with no profile."""
        components, excess = self._components_and_excess(features)
        usual = self.usual[:, None]
        ratios = (np.maximum(usual + excess, 0) + FLOOR) / (usual + FLOOR)
        return {
            "is": {LISTED: features[LISTED]},
            "resembles": dict(zip(self.classes, excess, strict=True)),
            "log of resembles": dict(zip(self.classes, np.log(ratios), strict=True)),
            "component": {str(number): row for number, row in enumerate(components, 1)},
        }

    def _components_and_excess(self, features: Named) -> tuple[Array, Array]:
        """By entity, the first components, and how far each class's resemblance exceeds the usual."""
        listed = np.flatnonzero(features[LISTED])
        points = self.space.points({name: values[listed] for name, values in features.items()})
        components = np.zeros((min(WEIGHED_COMPONENTS, points.shape[1]), len(features[LISTED])))
        components[:, listed] = points.T[: len(components)]
        excess = np.zeros((len(features[LISTED]), len(self.usual)))
        for first in range(0, len(listed), ROWS_AT_ONCE):
            distances = _squared_distances(points[first : first + ROWS_AT_ONCE], self.examples)
            nearest = distances.argmin(axis=1)
            is_new = distances[np.arange(len(nearest)), nearest] >= SAME
            found = self.held_out[nearest]
            found[is_new] = _similarity(distances[is_new]) @ self.coefficients
            excess[listed[first : first + ROWS_AT_ONCE]] = found
        return components, excess.T


def _chosen(places: Array, shares: Array) -> Array:
    """At most MOST_EXAMPLES of these places in the sample. The commonest classes are thinned first, and evenly."""
    if len(places) <= MOST_EXAMPLES:
        return places
    classes = shares[:, places].argmax(axis=0)
    members = sorted((places[classes == number] for number in np.unique(classes)), key=len)
    chosen: list[int] = []
    for done, own in enumerate(members):
        quota = min(len(own), (MOST_EXAMPLES - len(chosen)) // (len(members) - done))
        chosen += list(own[np.arange(quota) * len(own) // quota])
    return np.sort(chosen)


def _ridge_for(kernel: Array, targets: Array) -> float:
    """The ridge with the least leave-one-out error. Classes that overlap need a larger one."""
    some = slice(None, None, math.ceil(len(kernel) / MOST_FOR_RIDGE))
    values, vectors = np.linalg.eigh(kernel[some, some])

    def error(ridge: float) -> float:
        scaled = vectors / (values + ridge)
        return float(np.sum((scaled @ (vectors.T @ targets[some]) / (scaled * vectors).sum(axis=1)[:, None]) ** 2))

    return min(RIDGES, key=error)


def _squared_distances(points: Array, others: Array) -> Array:
    distances = points @ (-2 * others.T)
    distances += (points**2).sum(axis=1)[:, None]
    distances += (others**2).sum(axis=1)
    return np.asarray(distances)


def _similarity(squared_distances: Array) -> Array:
    """An exponential kernel. Its peak is rounded, so that no rounding error is magnified there."""
    return np.asarray(np.exp(-np.sqrt(squared_distances + 1e-4)))
