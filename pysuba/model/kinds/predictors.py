"""Sequence predictors, which call at most one set of locations for each protein."""

import numpy as np

from pysuba.model.inputs import Form
from pysuba.model.kinds.base import Array, Named, Source, Statistics, bernoulli, log, measured, share


class Predictor(Source, kw_only=True, tag="predictor"):
    """Becomes categorical if its distinct calls share no category, and multilabel otherwise."""

    def forms(self, entity: tuple[str, ...]) -> list[Form]:
        return [Form(("id", "location"), ("score",))]

    def enrich(self, features: Named) -> dict[str, Named]:
        calls = measured(features)
        if "confidence" not in features:
            return {"is": calls}
        return {"is": calls, "sure of": {name: call * features["confidence"] for name, call in calls.items()}}


class Categorical(Predictor, kw_only=True, tag="categorical"):
    def features(self, seen: set[int], categories: int) -> set[int]:
        return seen | {0}

    def completed(self, features: Named, ones: Array) -> Named:
        called = sum((values for name, values in measured(features).items() if name != "none"), 0 * ones)
        if self.absent == "ignore":
            return features | {"listed": called + features["none"]}
        return features | {"listed": called, "none": ones - called}

    def estimate(self, statistics: Statistics, smoothing: float, categories: list[str]) -> Named:
        counts = measured(statistics.total)
        calls = np.sum(list(counts.values()), axis=0)
        return {name: share(count, calls, smoothing, len(counts)) for name, count in counts.items()}

    def weigh(self, parameters: Named) -> Named:
        return {name: log(frequency) for name, frequency in parameters.items()}


class Multilabel(Predictor, kw_only=True, tag="multilabel"):
    def estimate(self, statistics: Statistics, smoothing: float, categories: list[str]) -> Named:
        exposure = self.exposure(statistics)
        return {name: share(count, exposure, smoothing, 2) for name, count in measured(statistics.total).items()}

    def weigh(self, parameters: Named) -> Named:
        return bernoulli(parameters)
