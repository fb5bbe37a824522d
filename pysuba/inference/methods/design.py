"""The calibrated method's terms, as one matrix."""

from collections.abc import Container, Iterable, Mapping
from copy import copy
from itertools import compress
from types import MappingProxyType
from typing import NamedTuple, Self

import numpy as np

from pysuba.inference.blocks import Features
from pysuba.inference.families import family_of, measured
from pysuba.inference.families.base import BASELINE
from pysuba.inference.resemblance import Resemblance
from pysuba.model.source import Source
from pysuba.support.arrays import Array, Named

LEAST_SCALE = 1e-12  # e-values may all be so small that their squares are 0


class Term(NamedTuple):
    source: str
    group: str
    name: str
    centre: float
    scale: float

    def comes_from(self, source: str, given: Container[str]) -> bool:
        """A source that is not among those `given` is derived, and names each group after the source that it reads."""
        return self.source == source if self.source in given else self.group.partition(" of ")[2] == source


class Design:
    """Terms are centred, so that each source speaks relative to a typical entity, and scaled group by group."""

    def __init__(
        self,
        sources: dict[str, Source],
        features: Features,
        parameters: dict[str, Named],
        resemblances: Mapping[str, Resemblance] = MappingProxyType({}),
    ) -> None:
        """A source that has a resemblance gives its terms, in place of the family's."""
        self.terms: list[Term] = []
        rows = []
        for name, source in sources.items():
            family = family_of(source)
            exposed, is_centred = family.exposed(features[name]), family.is_centred(features[name])
            if name in resemblances:
                groups = resemblances[name].terms(features[name])
            else:
                groups = family.calibrated_terms(features[name], parameters.get(name, {}))
            for group, members in groups.items():
                values = np.array(list(members.values()))
                scale = max(np.sqrt(np.mean(values[values != 0] ** 2)), LEAST_SCALE) if values.any() else 1.0
                scale /= family.leeway(group)
                for member, row in members.items():
                    centre = row.sum() / max(exposed.sum(), 1) if is_centred else 0.0
                    self.terms.append(Term(name, group, member, centre, scale))
                    rows.append((row - centre * exposed) / scale)
        self.matrix = np.array(rows)

    def part(self, kept: Array) -> Self:
        """The design of some of the terms."""
        part = copy(self)
        part.terms, part.matrix = list(compress(self.terms, kept)), self.matrix[kept]
        return part

    @property
    def groups(self) -> Array:
        """The number of each term's group."""
        numbers: dict[tuple[str, str], int] = {}
        return np.array([numbers.setdefault((term.source, term.group), len(numbers)) for term in self.terms])

    def agreement(self, categories: list[str]) -> Array:
        """By class and term, 1 where the term names the class. Weights lean this way, so a rare class borrows."""
        named = np.array([[category in term.name.split(",") for term in self.terms] for category in categories])
        return np.asarray(named - named.mean(axis=0))

    def scaled(self, sources: dict[str, Named], classes: int) -> Array:
        """The reverse of `by_source`. A term with no weight gets 0."""
        rows = (sources.get(term.source, {}).get(f"{term.group} {term.name}", 0) * term.scale for term in self.terms)
        return np.array([np.broadcast_to(row, classes) for row in rows])

    def by_source(self, weights: Array) -> dict[str, Named]:
        """From weights by term and class, those for the terms as they were before centring and scaling."""
        sources: dict[str, Named] = {}
        for term, weight in zip(self.terms, weights, strict=True):
            named = sources.setdefault(term.source, {BASELINE: np.zeros(len(weight))})
            named[f"{term.group} {term.name}"] = weight / term.scale
            named[BASELINE] -= term.centre * weight / term.scale
        return sources


def seen_features(sources: dict[str, Source], features: Features) -> dict[str, list[str]]:
    """For each learned source of calls or counts, the features that some of these entities have."""
    return {
        name: [feature for feature, values in measured(features[name]).items() if values.any()]
        for name, source in sources.items()
        if not source.fixed and family_of(source).missing == 0
    }


def weighted_sum(parts: Iterable[Named], factors: Iterable[float]) -> Named:
    total: Named = {}
    for part, factor in zip(parts, factors, strict=True):
        total |= {term: total.get(term, 0) + factor * weight for term, weight in part.items()}
    return total
