"""What every kind of evidence provides. A kind is one subclass of `Source`, and sql/kinds/KIND.sql."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np
from msgspec import structs
from numpy.typing import NDArray

from pysuba.engine.templates import macros
from pysuba.model.inputs import Form, Input, Task

Array = NDArray[Any]
Named = dict[str, Array]

# A feature is a mask of categories, where 0 is "none", or one of these.
LISTED = -1  # the source says something about the entity
CONFIDENCE = -2  # a predictor's own score for its call
HUB = -3  # how many partners a pair's busier protein has
NAMES = {LISTED: "listed", CONFIDENCE: "confidence", HUB: "hub"}
TINY = 1e-300  # keeps logs finite without smoothing


@dataclass(frozen=True)
class Statistics:
    """Sums over the labelled entities of each class. The dictionaries are by feature."""

    sizes: Array
    rows: Named
    total: Named  # YᵀX
    log: Named  # Σ ln x
    log_rest: Named  # Σ ln (1 − x)


class Source(Input, kw_only=True, tag_field="kind"):
    """A source's options in the model file, and the family that turns its statistics into weights.

    Its log-likelihood is the sum of `terms`, each times its weight for the class.
    """

    absent: Literal["count", "ignore"] = "count"

    tasks: ClassVar[tuple[Task, ...]] = ("location",)
    reads_gold: ClassVar[bool] = False  # whether its features depend on other entities' labels
    only_from_gold: ClassVar[str | None] = None  # a role that must name a gold protein for a row to matter
    single_value: ClassVar[str | None] = None  # the role of the number that is all it says, by its macro `value`

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def template(self) -> Any:
        """The macros of sql/kinds/KIND.sql."""
        return macros(f"kinds/{self.kind}")

    @property
    def fixed(self) -> bool:
        """Whether its parameters come from somewhere other than the gold standard."""
        return False

    @property
    def centred(self) -> bool:
        """Whether the calibrated method measures it against the typical entity that it had the chance to speak of."""
        return True

    def forms(self, entity: tuple[str, ...]) -> list[Form]:
        """The roles that its rows may have, given those that name an entity."""
        raise NotImplementedError

    def check(self, what: str, categories: list[str]) -> None:
        """Raises if its options make no sense together, or for these categories."""

    def without_rows(self) -> Self:
        """Its options alone, with no path, query or data frame, to save or to send to another process."""
        blank = Input(table="unknown")
        return structs.replace(self, **structs.asdict(blank), **dict.fromkeys(self.references(), blank))

    def fitted_to(self, score_range: tuple[float, float] | None) -> Self:
        """Itself, with the options that its file's format implies."""
        return self

    def options(self, categories: list[str]) -> dict[str, object]:
        """What its template reads. Sources with the same options share one statement."""
        return {"absent": self.absent}

    def references(self) -> dict[str, Input]:
        """Further inputs that it is fitted on, by key."""
        return {}

    def features(self, seen: set[int], categories: int) -> set[int]:
        """Its features, given those that occur in the universe."""
        return seen

    def completed(self, features: Named, ones: Array) -> Named:
        """Its features, with those that follow from the stored ones. Being linear, this serves for their sums too."""
        return features

    def estimate(self, statistics: Statistics, smoothing: float, categories: list[str]) -> Named:
        """The parameters of its distribution in each class."""
        raise NotImplementedError

    def weigh(self, parameters: Named) -> Named:
        """Each term's weight in each class."""
        raise NotImplementedError

    def terms(self, features: Named) -> Named:
        """The naive model's terms. The baseline counts for every entity whose absence is evidence."""
        listed = features["listed"] > 0
        return {**features, "baseline": 1.0 * listed if self.absent == "ignore" else np.ones(len(listed))}

    def enrich(self, features: Named) -> dict[str, Named]:
        """The terms whose weights the calibrated method learns, in named groups of like terms."""
        return {"is": measured(features)}

    def enriched(self, features: Named) -> dict[str, Named]:
        """Its own terms and, for pairs, one that damps hubs: a sticky protein's links are each worth less."""
        if "hub" not in features:
            return self.enrich(features)
        return self.enrich(features) | {"log of": {"hub": np.log(features["hub"] + (features["hub"] == 0))}}

    def exposure(self, statistics: Statistics) -> Array:
        """N: how many entities of each class the source had the chance to speak of."""
        return statistics.rows["listed"] if self.absent == "ignore" else statistics.sizes


def measured(features: Named) -> Named:
    """The features that are categories or sets of them."""
    return {name: values for name, values in features.items() if name not in NAMES.values()}


def log(values: Array) -> Array:
    return np.log(np.maximum(values, TINY))


def share(part: Array, whole: Array, smoothing: float, outcomes: int) -> Array:
    """Laplace's smoothed frequency. With nothing to go on, the outcomes are equally likely."""
    smoothed = whole + outcomes * smoothing
    return np.where(smoothed > 0, (part + smoothing) / np.maximum(smoothed, TINY), 1 / outcomes)


def bernoulli(rates: Named) -> Named:
    """The weights of independent yes-or-no features."""
    weights = {name: log(rate) - log(1 - rate) for name, rate in rates.items()}
    return {**weights, "baseline": np.sum([log(1 - rate) for rate in rates.values()], axis=0)} if rates else {}
