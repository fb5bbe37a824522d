"""Numbers between two limits, such as a classifier's confidence: each is Beta-distributed in each class."""

import math
from typing import ClassVar, cast

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.families.base import BASELINE, Family, Statistics, share, yes_or_no
from pysuba.model.kinds import BetaSource
from pysuba.support.arrays import Array, Named

SCORE = "score"  # the feature of a source that has just one number, whose terms need no further name
MARGIN = 1e-3  # Values are kept this far from 0 and 1, where a Beta's density may be infinite.
MAX_CONCENTRATION = 1e5  # α + β, which constant scores would send to infinity
KNOTS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
BERNOULLI_NUMBERS = np.array([1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66])


class Beta(Family):
    """Values arrive scaled to [0, 1] from the source's range. Being listed at all is a yes or no."""

    missing: ClassVar[float] = np.nan

    def estimate(self, statistics: Statistics, smoothing: float) -> Named:
        parameters: Named = {}
        for name in sorted(statistics.rows.keys() - {LISTED}) or [LISTED]:
            rows = statistics.rows[name]
            sums = np.array([statistics.log[name], statistics.log_rest[name]])
            pooled = sums.sum(axis=1, keepdims=True) / rows.sum() if rows.any() else -np.ones((2, 1))  # else uniform
            draws = np.where(rows > 0, cast(BetaSource, self.source).regularisation, 1)
            shapes = np.transpose([fit_beta(means) for means in ((sums + draws * pooled) / (rows + draws)).T])
            parameters |= {f"alpha{_suffix(name)}": shapes[0], f"beta{_suffix(name)}": shapes[1]}
        if self.source.fixed or self.source.absent == "ignore":
            return parameters
        return parameters | {LISTED: share(statistics.rows[LISTED], statistics.sizes, smoothing, 2)}

    def weigh(self, parameters: Named) -> Named:
        weights = yes_or_no({name: rate for name, rate in parameters.items() if name == LISTED})
        for suffix in [name.removeprefix("alpha") for name in parameters if name.startswith("alpha")]:
            alpha, beta = parameters[f"alpha{suffix}"], parameters[f"beta{suffix}"]
            weights[f"{LISTED}{suffix}"] = weights.get(f"{LISTED}{suffix}", 0) - log_beta(alpha, beta)
            weights |= {f"log x{suffix}": alpha - 1, f"log (1 - x){suffix}": beta - 1}
        return weights

    def naive_terms(self, features: Named) -> Named:
        terms = {LISTED: features[LISTED], BASELINE: self.exposed(features)}
        for name, (is_present, x) in _clipped(features).items():
            terms[f"{LISTED}{_suffix(name)}"] = is_present
            terms[f"log x{_suffix(name)}"] = np.log(x) * is_present
            terms[f"log (1 - x){_suffix(name)}"] = np.log1p(-x) * is_present
        return terms

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        groups, values = {"is": {LISTED: features[LISTED]}}, _clipped(features)
        if SCORE in values:
            is_present, x = values.pop(SCORE)
            groups["above"] = {f"{knot:g}": np.clip((x - knot) / KNOTS[1], 0, 1) * is_present for knot in KNOTS}
        if values:
            groups["chance of"] = {name: x * is_present for name, (is_present, x) in values.items()}
            groups["log odds of"] = {name: np.log(x / (1 - x)) * is_present for name, (is_present, x) in values.items()}
        return groups

    def support(self, features: Named) -> Array:
        """A score's rank. Being listed is worth up to a half, and the more so the rarer it is."""
        if SCORE not in features:
            return super().support(features)
        scores, listed = features[SCORE], features[LISTED]
        known = np.sort(scores[scores == scores])
        ranks = (np.searchsorted(known, scores) + np.searchsorted(known, scores, "right")) / max(2 * len(known), 1)
        for_listing = (1 - listed.mean()) / 2
        return np.asarray(listed * (for_listing + (1 - for_listing) * ranks))


def fit_beta(mean_logs: Array) -> Array:
    """The maximum-likelihood (α, β), from the means of ln x and ln (1 − x), by Newton's method."""
    geometric = np.exp(mean_logs)
    slack = 1 - geometric.sum()
    if slack < 0.5 / MAX_CONCENTRATION:
        return np.asarray(0.5 + (MAX_CONCENTRATION - 1) * geometric / geometric.sum())
    shape = 0.5 + geometric / (2 * slack)
    for _ in range(100):
        value, slope = digamma(np.append(shape, shape.sum()))
        step = np.linalg.solve(np.diag(slope[:2]) - slope[2], value[:2] - value[2] - mean_logs)
        shape = np.maximum(shape - step, shape / 4)
        if np.all(np.abs(step) < 1e-11 * shape):
            break
    return np.asarray(shape)


def log_beta(alpha: Array, beta: Array) -> Array:
    log_gamma = np.vectorize(math.lgamma)
    return np.asarray(log_gamma(alpha) + log_gamma(beta) - log_gamma(alpha + beta))


def digamma(x: Array) -> tuple[Array, Array]:
    """ψ(x) and its slope, by the series for ψ(x + 16). To import scipy's would add a third to a small run."""
    below, far = 1 / (x[:, None] + np.arange(16)), x + 16
    orders = np.arange(2, 12, 2)
    series = BERNOULLI_NUMBERS / far[:, None] ** orders
    value = np.log(far) - 0.5 / far - series @ (1 / orders) - below.sum(axis=1)
    return value, (1 + 0.5 / far + series.sum(axis=1)) / far + (below**2).sum(axis=1)


def _suffix(feature: str) -> str:
    return "" if feature in (SCORE, LISTED) else f" of {feature}"


def _clipped(features: Named) -> dict[str, tuple[Array, Array]]:
    """For each number, 1 where an entity has it, and its value within the margins."""
    return {
        name: (1.0 * (x == x), np.minimum(np.fmax(x, MARGIN), 1 - MARGIN))
        for name, x in features.items()
        if name != LISTED
    }
