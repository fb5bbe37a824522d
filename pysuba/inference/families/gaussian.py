"""Measurements on any scale, such as a profile's fractions: each is normally distributed in each class."""

import math
from typing import ClassVar

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.families.base import BASELINE, Family, Statistics, share, yes_or_no
from pysuba.support.arrays import Array, Named

FARTHEST = 4.0  # standard deviations. The calibrated method takes a value beyond this to be just this far out.


class Gaussian(Family):
    """A missing value says nothing. Being listed at all is a yes or no."""

    missing: ClassVar[float] = np.nan
    is_profile: ClassVar[bool] = True

    def estimate(self, statistics: Statistics, smoothing: float) -> Named:
        parameters = {}
        for name in (name for name in statistics.rows if name != LISTED):
            rows, total, square = (sums[name] for sums in (statistics.rows, statistics.total, statistics.square))
            everyone = max(rows.sum(), 1e-9)
            centre = total.sum() / everyone
            overall = square.sum() / everyone - centre**2
            if overall <= 1e-10 * centre**2:  # It does not vary, so it can say nothing.
                continue
            count = np.where(rows > 0, rows, 1)
            mean = np.where(rows > 0, total / count, centre)
            variance = np.where(rows > 0, np.maximum(square / count - mean**2, 0), overall)
            # A class of one or two would otherwise have hardly any spread, and so be sure of everything.
            least = max(variance @ rows / everyone, 1e-6 * overall) / np.maximum(count, 1) ** 2
            parameters[f"mean of {name}"], parameters[f"variance of {name}"] = mean, np.maximum(variance, least)
            parameters[f"centre of {name}"] = np.full(len(rows), centre)
            parameters[f"spread of {name}"] = np.full(len(rows), np.sqrt(overall))
        if self.source.absent == "ignore":
            return parameters
        return parameters | {LISTED: share(statistics.rows[LISTED], statistics.sizes, smoothing, 2)}

    def weigh(self, parameters: Named) -> Named:
        weights = yes_or_no({name: rate for name, rate in parameters.items() if name == LISTED})
        for name in _fitted(parameters):
            mean, variance = parameters[f"mean of {name}"], parameters[f"variance of {name}"]
            weights[f"has {name}"] = -(mean**2 / variance + np.log(2 * np.pi * variance)) / 2
            weights |= {f"value of {name}": mean / variance, f"square of {name}": -0.5 / variance}
        return weights

    def naive_terms(self, features: Named) -> Named:
        terms = {LISTED: features[LISTED], BASELINE: self.exposed(features)}
        for name, values in features.items():
            if name != LISTED:
                known = np.where(values == values, values, 0)
                terms |= {
                    f"has {name}": 1.0 * (values == values),
                    f"value of {name}": known,
                    f"square of {name}": known**2,
                }
        return terms

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        names = [name for name in _fitted(parameters) if name in features]
        standardised = {name: _standardised(features[name], name, parameters) for name in names}
        return {"is": {LISTED: features[LISTED]}, "standardised": standardised}

    def leeway(self, group: str) -> float:
        """However many columns a profile has, together they weigh about as much as a few terms."""
        share = 1 / math.sqrt(len(self.source.value_names) or 1)
        return {"standardised": min(3 * share, 1.0), "component": min(max(1.5 * share, 0.2), 1.0)}.get(group, 1.0)

    def misfit(self, features: Named, parameters: Named) -> Array | None:
        """The mean square of its values' distances from a class's means, in standard deviations. It is 0 with none."""
        if not (names := [name for name in _fitted(parameters) if name in features]):
            return None
        mean, variance, centre = (
            np.array([parameters[f"{parameter} of {name}"] for name in names])
            for parameter in ("mean", "variance", "centre")
        )
        precision = 2 / (variance + variance.mean(axis=1, keepdims=True)).T  # A small class's own variance is noisy.
        values, mean = np.array([features[name] for name in names]) - centre[:, :1], (mean - centre).T
        present = values == values
        values[~present] = 0
        squares = precision @ values**2 - 2 * (precision * mean) @ values + (precision * mean**2) @ present
        return np.asarray(np.maximum(squares.min(axis=0), 0) / np.maximum(present.sum(axis=0), 1))


def _fitted(parameters: Named) -> list[str]:
    return [name.removeprefix("mean of ") for name in parameters if name.startswith("mean of ")]


def _standardised(values: Array, name: str, parameters: Named) -> Array:
    scores = (values - parameters[f"centre of {name}"][0]) / parameters[f"spread of {name}"][0]
    return np.where(scores == scores, np.clip(scores, -FARTHEST, FARTHEST), 0)
