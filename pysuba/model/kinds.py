"""The built-in kinds' options. Each kind's SELECT, roles and family are in sql/features/KIND.sql."""

import math
from collections.abc import Container
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, field, structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing, suggest
from pysuba.model.categories import PAIR_CLASSES, Categories
from pysuba.model.inputs import Form, Input
from pysuba.model.kind_template import KindTemplate, built_in
from pysuba.model.source import Source
from pysuba.model.tasks import Task

MIN_AVE = {"cytosol": 0.7, "mitochondrion": 0.6, "plastid": 0.8, "others": 0.5}
ROUNDED_UP = 1.02  # the most that rounding its parts can make of a probability of 1
Rate = Annotated[float, Meta(gt=0, lt=1)]
Shape = Annotated[float, Meta(gt=0, le=1e9)]


class Predictor(Source, kw_only=True):
    """The kind `predictor` becomes categorical if its distinct calls share no category, and multilabel otherwise.

    If it has a score for every location, it becomes probabilities.
    """

    lists_the_universe: ClassVar[bool] = True

    @property
    def template(self) -> KindTemplate:
        return built_in("categorical" if self.kind == "predictor" else self.kind)

    def settled(self, what: str, roles: Container[str], db: Engine, rows: Sql) -> Source:
        if "score" in roles and db.rows(render("staging/options/scores_every_location", evidence=rows))[0][0]:
            if self.kind == "predictor":
                return self._as_probabilities().settled(what, roles, db, rows)
            raise PysubaError(
                f"{what} scores most locations for most proteins, so as calls they would all be alike. "
                'Use kind = "probabilities", or keep just the calls with where.'
            )
        if self.kind != "predictor":
            return self
        overlapping = db.rows(render("staging/options/overlapping_calls", evidence=rows))
        return structs.replace(self, kind="multilabel" if overlapping else "categorical")

    def like(self, trained: Source) -> Source | None:
        if self.kind == "predictor" and isinstance(trained, Probabilities):
            return self._as_probabilities().like(trained)
        takes_their_kind = self.kind == "predictor" and isinstance(trained, Predictor)
        return Source.like(structs.replace(self, kind=trained.kind) if takes_their_kind else self, trained)

    def _as_probabilities(self) -> "Probabilities":
        return structs.replace(Probabilities(**structs.asdict(self)), kind="probabilities")


class Interactions(Source, kw_only=True):
    directed: bool = False

    lists_partners: ClassVar[bool] = True

    def forms(self, task: Task) -> list[Form]:
        return [Form(self.template.required, self.template.optional, positional=False)]

    def options(self, categories: list[str]) -> dict[str, object]:
        return {"directed": self.directed}


class Coexpression(Source, kw_only=True):
    max_rank: Annotated[float, Meta(gt=0)] = 50
    min_ave: float | dict[str, float] = field(default_factory=dict)

    only_from_gold: ClassVar[str | None] = "a"

    def check(self, what: str, categories: list[str]) -> None:
        known = [*categories, "others"]
        for name in self.min_ave if isinstance(self.min_ave, dict) else ():
            if name not in known:
                raise PysubaError(f'{what} has min_ave for "{name}", which is no category. {suggest(name, known)}')

    def options(self, categories: list[str]) -> dict[str, object]:
        return {"max_rank": self.max_rank, "min_aves": [self._min_ave(name) for name in categories]}

    def _min_ave(self, category: str) -> float:
        """What `ave` must exceed for a neighbour in this category."""
        if not isinstance(self.min_ave, dict):
            return self.min_ave
        return self.min_ave.get(category, self.min_ave.get("others", MIN_AVE.get(category, MIN_AVE["others"])))


class Membership(Source, kw_only=True):
    tpr: Rate | None = None
    fpr: Rate | None = None

    rows_are_independent: ClassVar[bool] = True

    @property
    def fixed(self) -> bool:
        return self.tpr is not None

    def forms(self, task: Task) -> list[Form]:
        return [Form(task.roles), *task.other_list_forms]

    def check(self, what: str, categories: list[str]) -> None:
        if (self.tpr is None) != (self.fpr is None):
            raise PysubaError(f"{what} fixes only one of tpr and fpr. Give both, or neither to learn them.")
        if self.fixed and categories != PAIR_CLASSES:
            raise PysubaError(f"{what} has tpr and fpr, which only pairs have. Remove them to learn the rates.")

    def stated_parameters(self, categories: list[str]) -> dict[str, list[float]] | None:
        return {"listed": [self.tpr, self.fpr]} if self.tpr and self.fpr else None


class BetaSource(Source, kw_only=True):
    """The options of any kind in the beta family, a user's own too."""

    range: tuple[float, float] | None = None
    regularisation: Annotated[float, Meta(ge=0, le=1e12)] = 10

    @property
    def limits(self) -> tuple[float, float]:
        return self.range or (0.0, 1.0)

    def check(self, what: str, categories: list[str]) -> None:
        if self.range and not -math.inf < self.range[0] < self.range[1] < math.inf:
            raise PysubaError(f"{what} has range = {list(self.range)}. Give the lowest score and then the highest.")

    def with_range(self, score_range: tuple[float, float] | None) -> Self:
        return structs.replace(self, range=self.range or score_range or (0.0, 1.0))


class Score(BetaSource, kw_only=True):
    gold: Input | None = None
    samples: Input | None = None
    beta: dict[str, tuple[Shape, Shape]] | None = None
    best: Literal["highest", "lowest"] | None = None

    rows_are_independent: ClassVar[bool] = True

    @property
    def fixed(self) -> bool:
        return self.beta is not None or bool(self.references())

    @property
    def keeps_lowest(self) -> bool:
        return self.best == "lowest"

    @property
    def takes_any_scale(self) -> bool:
        return not (self.range or self.fixed)

    def with_range(self, score_range: tuple[float, float] | None) -> Self:
        return structs.replace(self, range=self.range or score_range)

    def like(self, trained: Source) -> Source | None:
        best = self.best or ("lowest" if trained.keeps_lowest else "highest")
        return Source.like(structs.replace(self, best=best), trained)

    def check(self, what: str, categories: list[str]) -> None:
        super().check(what, categories)
        if len(self.references()) + (self.beta is not None) > 1:
            raise PysubaError(f"{what} has more than one of gold, samples and beta. Keep one.")
        if self.beta is not None and set(self.beta) != set(categories):
            raise PysubaError(f"{what} needs beta = [α, β] for each of {listing(categories, 63)}, and no other.")

    def references(self) -> dict[str, Input]:
        return {key: value for key, value in {"gold": self.gold, "samples": self.samples}.items() if value}

    def stated_parameters(self, categories: list[str]) -> dict[str, list[float]] | None:
        if self.beta is None:
            return None
        return {
            name: [self.beta[category][place] for category in categories]
            for place, name in enumerate(("alpha", "beta"))
        }


class Probabilities(BetaSource, kw_only=True):
    at_its_word: bool = False

    lists_the_universe: ClassVar[bool] = True

    @property
    def fixed(self) -> bool:
        return self.at_its_word

    def options(self, categories: list[str]) -> dict[str, object]:
        uncovered = 2 ** len(categories) - 1 - reduce(or_, self.value_categories, 0)
        return super().options(categories) | ({"uncovered": uncovered} if self.at_its_word else {})

    def stated_parameters(self, categories: list[str]) -> dict[str, list[float]] | None:
        """Beta(2, 1) in a number's own category, against a flat Beta(1, 1) in the others, is in proportion to it."""
        if not self.at_its_word:
            return None
        alphas = {f"alpha of {own}": [1.0 + (name == own) for name in categories] for own in categories}
        return alphas | {f"beta of {own}": [1.0] * len(categories) for own in categories}

    def as_only_evidence(self) -> Self:
        return structs.replace(self, at_its_word=True)

    def like(self, trained: Source) -> Source | None:
        return Source.like(structs.replace(self, at_its_word=trained.fixed), trained)

    def forms(self, task: Task) -> list[Form]:
        return [Form(("id", "values")), Form(("id", "location", "score"))]

    def forms_to_find(self, task: Task, places: Categories) -> list[Form]:
        def named_as_locations(columns: list[str]) -> list[str]:
            return [column for column in columns if places.masks(column, self.names)]

        wide, long = self.forms(task)
        return [replace(wide, default_values=named_as_locations), long]

    def with_range(self, score_range: tuple[float, float] | None) -> Self:
        return structs.replace(self, range=self.range or score_range)

    def with_values(self, what: str, names: list[str], places: Categories) -> Self:
        if unknown := [name for name in names if name not in self.names and not places.masks(name, self.names)]:
            raise PysubaError(
                f"{what} has columns that name no known location: {listing(unknown, 20)}. "
                f'Give each its location, or "" for none, as in names = {{ "{unknown[0]}" = "nucleus" }}.'
            )
        return super().with_values(what, names, places)

    def settled(self, what: str, roles: Container[str], db: Engine, rows: Sql) -> Source:
        """Numbers above 1 are percentages."""
        [(lowest, highest)] = db.rows(
            render("staging/options/score_range", evidence=rows, is_wide=bool(self.value_names))
        )
        low, high = self.range or (0.0, 100.0 if (highest or 0) > ROUNDED_UP else 1.0)
        for number in (lowest, highest):
            if number is not None and not low <= number <= low + (high - low) * ROUNDED_UP:
                raise PysubaError(
                    f"{what} has the number {number:g}, which is no probability or percentage. State the scale of "
                    'its numbers, such as range = [0, 1000], or if they are measurements use kind = "profile".'
                )
        return structs.replace(self, range=(low, high))


class Profile(Source, kw_only=True):
    too_wide_to_store: ClassVar[bool] = True
    lists_the_universe: ClassVar[bool] = True


class Grade(Source, kw_only=True):
    rows_are_independent: ClassVar[bool] = True


KINDS: dict[str, type[Source]] = {
    "categorical": Predictor,
    "multilabel": Predictor,
    "predictor": Predictor,
    "publications": Source,
    "interactions": Interactions,
    "coexpression": Coexpression,
    "membership": Membership,
    "score": Score,
    "grade": Grade,
    "probabilities": Probabilities,
    "profile": Profile,
}
