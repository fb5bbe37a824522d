"""Measures of held-out predictions. Each is computed under many weightings of the entities at once, for intervals."""

import numpy as np
from numpy.typing import NDArray

from pysuba.inference.training.sample import Labels
from pysuba.model.tasks import called
from pysuba.support.arrays import Array

BINS = 10
LEAST_PROBABILITY = 1e-15  # in the log loss, so that one certain mistake is not infinite
Z = 1.96


def resamples(labels: Labels, families: NDArray[np.int64], seed: int) -> Array:
    """The entities' own weights, then seeded Poisson bootstrap weights that draw each family as one."""
    _, family = np.unique(families, return_inverse=True)
    count = int(np.clip(2_000_000 // len(family), 50, 400))
    draws = np.random.default_rng(seed).poisson(1.0, (count, family.max() + 1))
    weights = np.vstack([labels.weight, draws[:, family] * labels.weight])
    return np.asarray(weights[weights.any(axis=1)])


def margin(values: Array) -> float:
    """Half the width of a 95% interval for values[0], from its resamples."""
    return float(Z * np.std(values[1:], ddof=1))


def measures(chances: Array, labels: Labels, weights: Array, ranking: Array | None) -> dict[str, Array]:
    """`ranking` orders pairs from negative to positive."""
    _, confidence, share = reliability(chances, labels, weights)
    return (
        fit_measures(chances, labels, weights)
        | {
            "mcc": by_class(called(chances, None), labels, weights)["mcc"].mean(axis=1),
            "calibration_error": np.abs(confidence - share).sum(axis=1) / weights.sum(axis=1),
        }
        | ({} if ranking is None else ranking_measures(ranking, labels, weights))
    )


def fit_measures(chances: Array, labels: Labels, weights: Array) -> dict[str, Array]:
    is_right = (called(chances, None) & labels.gold).sum(axis=0)
    losses = -(labels.shares * np.log(np.maximum(chances, LEAST_PROBABILITY))).sum(axis=0)
    total, right, lost = _sums(weights, np.ones(len(losses)), is_right, losses)
    return {"accuracy": right / total, "log_loss": lost / total}


def ranking_measures(ranking: Array, labels: Labels, weights: Array) -> dict[str, Array]:
    _, hits, misses = ranked(ranking, labels, weights)
    gained = np.diff(hits, prepend=0)
    above = hits - gained / 2  # A tie counts half.
    return {
        "auroc": ratio((np.diff(misses, prepend=0) * above).sum(axis=1), hits[:, -1] * misses[:, -1]),
        "average_precision": ratio((gained * ratio(hits, hits + misses)).sum(axis=1), hits[:, -1]),
    }


def by_class(calls: NDArray[np.bool_], labels: Labels, weights: Array) -> dict[str, Array]:
    """Each class against the rest, by weighting and class."""
    total = weights.sum(axis=1, keepdims=True)
    hits, said, true = _sums(weights, calls & labels.gold, calls, labels.gold)
    spread = np.sqrt(np.maximum(said * true * (total - said) * (total - true), 0))
    return {
        "gold": true,
        "called": said,
        "precision": ratio(hits, said),
        "recall": ratio(hits, true),
        "f1": ratio(2 * hits, said + true),
        "mcc": ratio(total * hits - said * true, spread),
    }


def reliability(chances: Array, labels: Labels, weights: Array) -> list[Array]:
    """By weighting and bin of the top probability: the entities, their top probabilities, and that class's shares."""
    confidence = chances.max(axis=0)
    share = (called(chances, None) * labels.shares).sum(axis=0)
    bins = np.minimum((confidence * BINS).astype(int), BINS - 1) == np.arange(BINS)[:, None]
    return _sums(weights, bins, bins * confidence, bins * share)


def ranked(scores: Array, labels: Labels, weights: Array) -> tuple[Array, Array, Array]:
    """An entity for each distinct score from the highest down, and by weighting the positives and negatives so far."""
    order = np.argsort(-scores, kind="stable")
    last = np.flatnonzero(np.append(scores[order][1:] != scores[order][:-1], True))
    ordered, positive = weights[:, order], labels.gold[0, order]
    return (
        order[last],
        np.cumsum(ordered * positive, axis=1)[:, last],
        np.cumsum(ordered * ~positive, axis=1)[:, last],
    )


def ratio(part: Array, whole: Array) -> Array:
    return np.asarray(part / np.where(whole > 0, whole, np.inf))


def _sums(weights: Array, *values: Array) -> list[Array]:
    """Each array's sum over entities under each weighting. One product of floats is far quicker than one for each."""
    stacked = np.array(values, dtype=float)
    return list(np.moveaxis(np.tensordot(weights, stacked, (1, -1)), 1, 0))
