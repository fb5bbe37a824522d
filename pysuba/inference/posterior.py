"""A fitted model, and the posterior that it gives. Every method ends here, and so does every caller."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features
from pysuba.inference.families import family_of, measured
from pysuba.model.file import Method
from pysuba.model.source import DerivedSource, Source
from pysuba.model.tasks import Task
from pysuba.support.arrays import Array, Named

RECORD_BINS = 20


def posterior(logits: Array) -> Array:
    """Normalises log scores over the first axis, by log-sum-exp."""
    scaled = np.exp(logits - logits.max(axis=0))
    return np.asarray(scaled / scaled.sum(axis=0))


def trust(misfit: Array, limits: Array) -> Array:
    """How much of its weight a measurement keeps. Past the usual misfit it falls, and past the extreme one quickly."""
    usual, extreme = limits
    return np.asarray(usual / np.maximum(misfit, usual) * np.exp(np.minimum(1 - misfit / extreme, 0)))


def record_of(chances: Array, task: Task, gold: Array, weight: Array) -> Array:
    """By class and bin of probability, how many held-out calls there were, and then how many were right."""
    subject = task.subject_and_rival(chances)[0], np.arange(chances.shape[1])
    record = np.zeros((2, len(chances), RECORD_BINS))
    for counts, weights in zip(record, (weight, weight * gold[subject]), strict=True):
        np.add.at(counts, (subject[0], bin_of(chances[subject])), weights)
    return record


def bin_of(probability: Array) -> Array:
    return np.asarray(np.minimum(probability * RECORD_BINS, RECORD_BINS - 1).astype(int))


@dataclass(frozen=True)
class Fit:
    """An entity's log score is log(prior) + intercept + each source's terms times their weights + any softening."""

    method: Method
    prior: Array
    intercept: Array
    sources: dict[str, Source]
    weights: dict[str, Named]
    parameters: dict[str, Named]  # of the naive model: frequencies, rates, Betas and means
    spread: float = 0  # of the calibrated weights' prior
    blend: float = 1  # the naive model's share in the weights
    call_ratio: float | None = None  # A further category is called if it has this share of the top probability.
    seen: dict[str, list[str]] = field(default_factory=dict)  # by source, the only features that are not neutral
    groups: dict[str, int] = field(default_factory=dict)  # Sources that repeat each other have the same number.
    inferred_neighbours: bool = False  # whether neighbours' labels came from agreement
    started_from_agreement: bool = False
    softening: float | None = None  # the factor on unlabelled entities' evidence, if that was checked
    usual_misfit: Named = field(default_factory=dict)  # by source, the limits that `trust` takes
    ranges: dict[str, Named] = field(default_factory=dict)  # of the numbers that training saw, by source and feature
    record: Array | None = None  # of the inner folds, as `record_of` gives it

    @property
    def stated_sources(self) -> list[str]:
        """The model's own sources, without those that are derived from them."""
        return [name for name, source in self.sources.items() if not isinstance(source, DerivedSource)]

    @property
    def softens_unlabelled(self) -> bool:
        return self.softening is not None and self.softening < 1

    @property
    def softens(self) -> bool:
        return self.softens_unlabelled or bool(self.usual_misfit)

    def without_rows(self) -> Self:
        """Itself with no path, query or data frame, to send to another process."""
        return replace(self, sources={name: source.without_rows() for name, source in self.sources.items()})

    def terms(self, source: str, features: Features) -> Named:
        """All that a source's weights may apply to."""
        family, own = family_of(self.sources[source]), features[source]
        terms = family.naive_terms(own)
        if self.method != "naive" and not family.source.fixed:
            for group, members in family.calibrated_terms(own, self.parameters.get(source, {})).items():
                terms |= {f"{group} {name}": values for name, values in members.items()}
        return terms

    def contribution(self, source: str, features: Features) -> Array:
        """What one source adds, by class and entity. What training never saw adds nothing."""
        own, seen = features[source], self.seen.get(source)
        unseen = [] if seen is None else [name for name in measured(own) if name not in seen]
        values = self.terms(source, features | {source: own | dict.fromkeys(unseen, 0 * own[LISTED])})
        weights = self.weights[source]
        if not (names := [name for name in values if name in weights]):
            return np.zeros((len(self.prior), len(own[LISTED])))
        added = np.array([weights[name] for name in names]).T @ np.array([values[name] for name in names])
        if unseen:
            known = [values for name, values in measured(own).items() if name not in unseen]
            added[:, np.any([own[name] for name in unseen], axis=0) & ~np.any(known, axis=0)] = 0
        return np.asarray(added)

    def misfits(self, features: Features) -> Named:
        found = {
            name: family_of(source).misfit(features[name], self.parameters.get(name, {}))
            for name, source in self.sources.items()
        }
        return {name: misfit for name, misfit in found.items() if misfit is not None}

    def factors(self, features: Features, unlabelled: Array | bool) -> tuple[Array | float, dict[str, Array | float]]:
        """What softening multiplies the intercept by, and each source's contribution."""
        scale = np.where(unlabelled, self.softening or 1.0, 1.0) if self.softens_unlabelled else 1.0
        misfits = self.misfits(features) if self.usual_misfit else {}
        kept = {name: trust(misfits[name], limits) for name, limits in self.usual_misfit.items() if name in misfits}
        return scale, {name: scale * kept.get(name, 1.0) for name in self.sources}

    def logits(self, features: Features, unlabelled: Array | bool = False) -> Array:
        """`unlabelled` marks the entities that the gold standard lacks. A held-out label still counts as one."""
        scale, factors = self.factors(features, unlabelled)
        logits = np.log(self.prior)[:, None] + self.intercept[:, None] * scale
        for source, factor in factors.items():
            added = self.contribution(source, features)
            logits = logits + (added * factor if self.softens else added)
        return np.asarray(logits)

    def probabilities(self, features: Features, unlabelled: Array | bool = False) -> Array:
        """The posterior, by class and entity."""
        return posterior(self.logits(features, unlabelled))
