"""Evidence that is counted, category by category: papers, partners and co-expressed genes. Each count is Poisson."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta, field

from pysuba.errors import PysubaError, suggest
from pysuba.model.inputs import Form
from pysuba.model.kinds.base import Named, Source, Statistics, log, measured

MIN_AVE = {"cytosol": 0.7, "mitochondrion": 0.6, "plastid": 0.8, "others": 0.5}


class Tally(Source, kw_only=True):
    def features(self, seen: set[int], categories: int) -> set[int]:
        return {1 << category for category in range(categories)}

    def estimate(self, statistics: Statistics, smoothing: float, categories: list[str]) -> Named:
        exposure = self.exposure(statistics)
        rates = {}
        for name, count in measured(statistics.total).items():
            pooled = (count.sum() + smoothing) / max(exposure.sum(), 1)  # for a class that the source never met
            rates[name] = np.where(exposure > 0, (count + smoothing) / np.maximum(exposure, 1), pooled)
        return rates

    def weigh(self, parameters: Named) -> Named:
        baseline = -np.sum(list(parameters.values()), axis=0)
        return {**{name: log(rate) for name, rate in parameters.items()}, "baseline": baseline}

    def enrich(self, features: Named) -> dict[str, Named]:
        counts = measured(features)
        total = np.sum(list(counts.values()), axis=0)
        return {
            "log count of": {name: np.log1p(count) for name, count in counts.items()},
            "share of": {name: count / (1 + total) for name, count in counts.items()},  # damps hubs
        }


class Publications(Tally, kw_only=True, tag="publications"):
    def forms(self, entity: tuple[str, ...]) -> list[Form]:
        return [Form(("id", "location", "paper"))]


class Interactions(Tally, kw_only=True, tag="interactions"):
    directed: bool = False

    reads_gold: ClassVar[bool] = True

    def forms(self, entity: tuple[str, ...]) -> list[Form]:
        return [Form(("a", "b"), ("paper", "weight"), positional=False)]

    def options(self, categories: list[str]) -> dict[str, object]:
        return {"directed": self.directed}


class Coexpression(Tally, kw_only=True, tag="coexpression"):
    max_rank: Annotated[float, Meta(gt=0)] = 50
    min_ave: float | dict[str, float] = field(default_factory=dict)

    reads_gold: ClassVar[bool] = True
    only_from_gold: ClassVar[str | None] = "a"

    def forms(self, entity: tuple[str, ...]) -> list[Form]:
        return [Form(("a", "b", "rank", "ave"))]

    def check(self, what: str, categories: list[str]) -> None:
        known = [*categories, "others"]
        for name in self.min_ave if isinstance(self.min_ave, dict) else ():
            if name not in known:
                raise PysubaError(f'{what} has min_ave for "{name}", which is no category. {suggest(name, known)}')

    def options(self, categories: list[str]) -> dict[str, object]:
        return {"max_rank": self.max_rank, "thresholds": {name: self._threshold(name) for name in categories}}

    def _threshold(self, category: str) -> float:
        """What `ave` must exceed for a neighbour in this category."""
        if not isinstance(self.min_ave, dict):
            return self.min_ave
        return self.min_ave.get(category, self.min_ave.get("others", MIN_AVE.get(category, MIN_AVE["others"])))
