"""A number between two limits, such as a classifier's confidence: Beta-distributed in each class."""

import math
from typing import Annotated, ClassVar, Self

import numpy as np
from msgspec import Meta, structs

from pysuba.errors import PysubaError, listing
from pysuba.model.inputs import Form, Input, Task
from pysuba.model.kinds.base import Array, Named, Source, Statistics, bernoulli, share

MAX_CONCENTRATION = 1e5  # α + β, which constant scores would send to infinity
KNOTS = (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
BERNOULLI_NUMBERS = np.array([1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66])
Shape = Annotated[float, Meta(gt=0, le=1e9)]


class Score(Source, kw_only=True, tag="score"):
    range: tuple[float, float] | None = None
    regularisation: Annotated[float, Meta(ge=0, le=1e12)] = 10
    gold: Input | None = None
    samples: Input | None = None
    beta: dict[str, tuple[Shape, Shape]] | None = None

    tasks: ClassVar[tuple[Task, ...]] = ("location", "interaction")
    single_value: ClassVar[str | None] = "score"

    @property
    def fixed(self) -> bool:
        return self.beta is not None or bool(self.references())

    def forms(self, entity: tuple[str, ...]) -> list[Form]:
        return [Form((*entity, "score"))]

    def check(self, what: str, categories: list[str]) -> None:
        if self.range and not -math.inf < self.range[0] < self.range[1] < math.inf:
            raise PysubaError(f"{what} has range = {list(self.range)}. Give the lowest score and then the highest.")
        if len(self.references()) + (self.beta is not None) > 1:
            raise PysubaError(f"{what} has more than one of gold, samples and beta. Keep one.")
        if self.beta is not None and set(self.beta) != set(categories):
            raise PysubaError(f"{what} needs beta = [α, β] for each of {listing(categories, 63)}, and no other.")

    def fitted_to(self, score_range: tuple[float, float] | None) -> Self:
        return structs.replace(self, range=self.range or score_range or (0.0, 1.0))

    def options(self, categories: list[str]) -> dict[str, object]:
        return {"range": self.range}

    def references(self) -> dict[str, Input]:
        return {key: value for key, value in {"gold": self.gold, "samples": self.samples}.items() if value}

    def estimate(self, statistics: Statistics, smoothing: float, categories: list[str]) -> Named:
        if self.beta is not None:
            alpha, beta = np.transpose([self.beta[category] for category in categories])
            return {"alpha": alpha, "beta": beta}
        rows = statistics.rows["listed"]
        sums = np.array([statistics.log["listed"], statistics.log_rest["listed"]])
        pooled = sums.sum(axis=1, keepdims=True) / rows.sum() if rows.any() else -np.ones((2, 1))  # else uniform
        draws = np.where(rows > 0, self.regularisation, 1)
        alpha, beta = np.transpose([fit_beta(means) for means in ((sums + draws * pooled) / (rows + draws)).T])
        if self.fixed or self.absent == "ignore":
            return {"alpha": alpha, "beta": beta}
        return {"alpha": alpha, "beta": beta, "listed": share(rows, statistics.sizes, smoothing, 2)}

    def weigh(self, parameters: Named) -> Named:
        alpha, beta = parameters["alpha"], parameters["beta"]
        presence = bernoulli({name: rate for name, rate in parameters.items() if name == "listed"})
        listed = presence.get("listed", 0) - log_beta(alpha, beta)
        return {**presence, "listed": listed, "log x": alpha - 1, "log (1 - x)": beta - 1}

    def terms(self, features: Named) -> Named:
        score = features["listed"]
        listed = score > 0
        return {
            **super().terms({"listed": 1.0 * listed}),
            "log x": np.log(score + ~listed),
            "log (1 - x)": np.log1p(-score),
        }

    def enrich(self, features: Named) -> dict[str, Named]:
        score = features["listed"]
        steps = {f"{knot:g}": np.clip((score - knot) / KNOTS[1], 0, 1) for knot in KNOTS}
        return {"is": {"listed": 1.0 * (score > 0)}, "above": steps}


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
