"""The families of things that are counted: one answer of several, a yes or no for each feature, and tallies."""

import numpy as np

from pysuba.evidence.vocabulary import CONFIDENCE, LISTED
from pysuba.inference.families.base import BASELINE, Family, Statistics, log, measured, share, yes_or_no
from pysuba.support.arrays import Array, Named

NONE = "none"


class Categorical(Family):
    """One answer for each entity. Where a missing row is evidence, it is the answer `none`."""

    def completed(self, features: Named, ones: Array) -> Named:
        unanswered = ones - features[LISTED] if self.source.absent == "count" else 0 * ones
        return {LISTED: features[LISTED], NONE: ones} | features | {NONE: features.get(NONE, 0) + unanswered}

    def estimate(self, statistics: Statistics, smoothing: float) -> Named:
        counts = measured(statistics.total)
        answers = np.sum(list(counts.values()), axis=0)
        return {name: share(count, answers, smoothing, len(counts)) for name, count in counts.items()}

    def weigh(self, parameters: Named) -> Named:
        return {name: log(frequency) for name, frequency in parameters.items()}

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        return _calls_and_confidence(features)


class Bernoulli(Family):
    """A yes or no for each feature. If there is no feature, being listed is the one."""

    def estimate(self, statistics: Statistics, smoothing: float) -> Named:
        if not (counts := measured(statistics.total)):
            return {LISTED: share(statistics.rows[LISTED], statistics.sizes, smoothing, 2)}
        return {name: share(count, self.exposure(statistics), smoothing, 2) for name, count in counts.items()}

    def weigh(self, parameters: Named) -> Named:
        return yes_or_no(parameters)

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        return _calls_and_confidence(features) if measured(features) else {"is": {LISTED: features[LISTED]}}

    def is_centred(self, features: Named) -> bool:
        # Among the listed alone, being listed would say nothing.
        return bool(measured(features)) or self.source.absent == "count"


class Poisson(Family):
    """A count for each feature."""

    def estimate(self, statistics: Statistics, smoothing: float) -> Named:
        exposure, rates = self.exposure(statistics), {}
        for name, count in measured(statistics.total).items():
            pooled = (count.sum() + smoothing) / max(exposure.sum(), 1)  # for a class that the source never met
            rates[name] = np.where(exposure > 0, (count + smoothing) / np.where(exposure > 0, exposure, 1), pooled)
        return rates

    def weigh(self, parameters: Named) -> Named:
        weights = {name: log(rate) for name, rate in parameters.items()}
        return {**weights, BASELINE: -np.sum(list(parameters.values()), axis=0)} if weights else {}

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        counts = measured(features)
        total = np.sum(list(counts.values()), axis=0)
        return {
            "log count of": {name: np.log1p(count) for name, count in counts.items()},
            "share of": {name: count / (1 + total) for name, count in counts.items()},  # This damps hubs.
        }


def _calls_and_confidence(features: Named) -> dict[str, Named]:
    calls = measured(features)
    if CONFIDENCE not in features:
        return {"is": calls}
    return {"is": calls, "sure of": {name: call * features[CONFIDENCE] for name, call in calls.items()}}
