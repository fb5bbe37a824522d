"""Being listed in a database or a screen."""

from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from pysuba.errors import PysubaError
from pysuba.model.categories import PAIR_CLASSES
from pysuba.model.inputs import COMPLEXES, Form, Task
from pysuba.model.kinds.base import Named, Source, Statistics, bernoulli, share

Rate = Annotated[float, Meta(gt=0, lt=1)]


class Membership(Source, kw_only=True, tag="membership"):
    tpr: Rate | None = None
    fpr: Rate | None = None

    tasks: ClassVar[tuple[Task, ...]] = ("location", "interaction")

    @property
    def fixed(self) -> bool:
        return self.tpr is not None

    def forms(self, entity: tuple[str, ...]) -> list[Form]:
        return [Form(entity), COMPLEXES] if len(entity) == 2 else [Form(entity)]

    def check(self, what: str, categories: list[str]) -> None:
        if (self.tpr is None) != (self.fpr is None):
            raise PysubaError(f"{what} fixes only one of tpr and fpr. Give both, or neither to learn them.")
        if self.fixed and categories != PAIR_CLASSES:
            raise PysubaError(f"{what} has tpr and fpr, which only pairs have. Remove them to learn the rates.")

    def estimate(self, statistics: Statistics, smoothing: float, categories: list[str]) -> Named:
        if self.fixed:
            return {"listed": np.array([self.tpr, self.fpr])}
        return {"listed": share(statistics.rows["listed"], statistics.sizes, smoothing, 2)}

    def weigh(self, parameters: Named) -> Named:
        return bernoulli(parameters)

    def enrich(self, features: Named) -> dict[str, Named]:
        return {"is": {"listed": features["listed"]}}

    @property
    def centred(self) -> bool:
        return self.absent != "ignore"  # among the listed alone, being listed would say nothing
