"""Refuses saved weights for numbers that are on another scale than they were learned on."""

import math
from typing import NamedTuple

import numpy as np

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.errors import PysubaError
from pysuba.evidence.staged import Evidence
from pysuba.evidence.vocabulary import CONFIDENCE, LISTED, Feature
from pysuba.inference.families.beta import SCORE
from pysuba.inference.learning import TrainingData
from pysuba.model.source import Source
from pysuba.support.arrays import Named

FAR, VERY_FAR = 5, 30  # multiples of an end of training's range
UNUSUAL = 10  # a multiple of the typical value
MANY_SHARE = 0.2
SHORT_LIST = 30  # values. So few may all be low by chance.


class Range(NamedTuple):
    """Of a feature's values, as its family sees them."""

    low: float
    high: float

    @property
    def reach(self) -> float:
        return max(abs(self.low), abs(self.high))


Ranges = dict[str, Named]  # by source and feature, the lowest value and the highest


def ranges_of(evidence: Evidence) -> Ranges:
    """Those of each source's scores and measurements. Counts have no scale."""
    return {
        name: {feature.name: np.array(_range(feature)) for feature in _numbers(evidence, name)}
        for name in evidence.model.sources
    }


def _sampled_ranges(training: TrainingData) -> Ranges:
    """For weights that were saved without ranges. A naive score's was 0 to 1, or training would have stopped."""
    ranges: Ranges = {}
    for name, source in training.model.sources.items():
        ranges[name] = {}
        for feature in training.sums.features[name]:
            if _is_number(source, feature) and not training.sample:
                ranges[name][feature] = np.array([0.0, 1.0])
            elif _is_number(source, feature) and training.sample:
                values = training.sample.features[name].get(feature, np.zeros(0))
                if len(known := values[np.isfinite(values) & (values != 0)]):
                    ranges[name][feature] = np.array([known.min(), known.max()])
    return ranges


def check_scales(db: Engine, evidence: Evidence, training: TrainingData, trained: Ranges) -> None:
    """Raises if many of a source's numbers lie far outside what training saw. Usually that takes no query."""
    trained = trained or _sampled_ranges(training)
    for name, source in evidence.model.sources.items():
        before = {feature: Range(*ends.tolist()) for feature, ends in trained[name].items()}
        features = [
            feature
            for feature in _numbers(evidence, name)
            if feature.name in before and before[feature.name].reach and (training.sample or feature.name != CONFIDENCE)
        ]
        if source.same_scale or not features:
            continue
        typical = _typical(training, name)
        for feature in features:
            if _lies_outside(db, feature, before[feature.name], typical.get(feature.name, math.inf)):
                raise _another_scale(name, feature, before[feature.name])
        # Numbers that were divided may stay within the range, and then all huddle at its foot. So do good p-values.
        largest = max(features, key=lambda feature: _range(feature).reach)
        limit = min(max(each.reach for each in before.values()) / VERY_FAR, max(typical.values(), default=0) / UNUSUAL)
        if largest.row_count >= SHORT_LIST and 0 < _range(largest).reach < limit and not source.keeps_lowest:
            raise _another_scale(name, largest, before[largest.name])


def _lies_outside(db: Engine, feature: Feature, before: Range, typical: float) -> bool:
    far, very_far = _widened(before, FAR), _widened(before, VERY_FAR)
    now = _range(feature)
    if far.low <= now.low and now.high <= far.high:
        return False
    # Where a few large values stretched the range, a multiple of the typical one shows more.
    usual = Range(-UNUSUAL * typical, UNUSUAL * typical) if now.reach > FAR * before.reach else now
    select = render(
        "inference/weights/beyond", feature=feature, bounds=[far, very_far, np.clip(usual, -1e300, 1e300).tolist()]
    )
    [(count, beyond, well_beyond, unusual)] = db.rows(select)
    return bool(max(beyond / MANY_SHARE, 2 * unusual) >= max(count, SHORT_LIST) or 2 * well_beyond > count)


def _widened(before: Range, factor: float) -> Range:
    """A range that stays clear of 0 keeps its sign."""
    low, high = before
    return Range(
        low / factor if low > 0 else -before.reach * (factor if low else 1),
        high / factor if high < 0 else before.reach * factor,
    )


def _typical(training: TrainingData, source: str) -> dict[str, float]:
    """Each number's size in the class where it is largest."""
    sums = training.sums.statistics(source)
    typical = {}
    for name, rows in sums.rows.items():
        if rows.any() and _is_number(training.model.sources[source], name):
            mean, mean_square = (values[name][rows > 0] / rows[rows > 0] for values in (sums.total, sums.square))
            typical[name] = float(max(np.abs(mean).max(), np.sqrt(mean_square.max())))
    return typical


def _numbers(evidence: Evidence, source: str) -> list[Feature]:
    features = evidence.vocabulary.features[source]
    return [each for each in features if each.row_count and _is_number(evidence.sources[source], each.name)]


def _is_number(source: Source, feature: str) -> bool:
    return feature == CONFIDENCE or (feature != LISTED and source.family in ("beta", "gaussian"))


def _range(feature: Feature) -> Range:
    ends = (np.array([feature.lowest, feature.highest], float) - feature.zero) / feature.unit
    return Range(*np.clip(ends, -1e100, 1e100).tolist())


def _another_scale(source: str, feature: Feature, before: Range) -> PysubaError:
    low, high = (feature.zero + feature.unit * end for end in before)
    numbers = "scores" if feature.name in (CONFIDENCE, SCORE) else f'values of "{feature.name}"'
    return PysubaError(
        f'source "{source}" is on another scale than the weights: its {numbers} run from {feature.lowest:.3g} to '
        f"{feature.highest:.3g}, and training saw {low:.3g} to {high:.3g}.\n"
        "Convert them, or learn new weights. If the scale truly is the same, set same_scale = true on the source."
    )
