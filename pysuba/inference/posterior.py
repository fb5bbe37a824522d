"""A fitted model, and the posterior that it gives. Every method ends here, and so does every caller."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features
from pysuba.inference.families import family_of, log, measured
from pysuba.inference.resemblance import Resemblance
from pysuba.model.file import Method
from pysuba.model.source import DerivedSource, Source
from pysuba.model.tasks import Task
from pysuba.support.arrays import Array, Named

RECORD_BINS = 20
MOST_HARD = 0.6  # A steep drop in agreement overstates the need, since the source that is left out weakens too.
HARD_SCALE = 0.25  # how much a hard case's evidence counts
STRAY_SHARE = 0.5  # A source points outside the categories only if more than this much of its vote goes there.


def posterior(logits: Array) -> Array:
    """Normalises log scores over the first axis, by log-sum-exp."""
    scaled = np.exp(logits - logits.max(axis=0))
    return np.asarray(scaled / scaled.sum(axis=0))


def trust(misfit: Array, limits: Array) -> Array:
    """How much of its weight a measurement keeps. Past the usual misfit it falls, and past the extreme one quickly."""
    usual, extreme = limits
    return np.asarray(usual / np.maximum(misfit, usual) * np.exp(np.minimum(1 - misfit / extreme, 0)))


def pointing_outside(shares: Array) -> Array:
    """From 0 to 1, given the share of a source's vote that goes to locations which no category holds."""
    return np.asarray(np.maximum(shares - STRAY_SHARE, 0) / (1 - STRAY_SHARE))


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
    softening: float | None = None  # how strongly sources agree on unlabelled entities as against labelled, if checked
    usual_misfit: Named = field(default_factory=dict)  # by source, the limits that `trust` takes
    ranges: dict[str, Named] = field(default_factory=dict)  # of the numbers that training saw, by source and feature
    resemblances: dict[str, Resemblance] = field(default_factory=dict)  # of the sources that are profiles
    outside: dict[str, Named] = field(default_factory=dict)  # the weights of votes outside the categories
    record: Array | None = None  # of the inner folds, as `record_of` gives it

    @property
    def stated_sources(self) -> list[str]:
        """The model's own sources, without those that are derived from them."""
        return [name for name, source in self.sources.items() if not isinstance(source, DerivedSource)]

    @property
    def softens_unlabelled(self) -> bool:
        return self.softening is not None and self.softening < 1

    @property
    def hard_share(self) -> float:
        """The chance that an unlabelled entity is a hard case. The others are as easy as the labelled ones."""
        return min(1 - (self.softening or 1), MOST_HARD)

    @property
    def softens(self) -> bool:
        return self.softens_unlabelled or bool(self.usual_misfit or self.outside)

    def without_rows(self) -> Self:
        """Itself with no path, query or data frame, to send to another process."""
        return replace(self, sources={name: source.without_rows() for name, source in self.sources.items()})

    def terms(self, source: str, features: Features) -> Named:
        """All that a source's weights may apply to."""
        family, own = family_of(self.sources[source]), features[source]
        resemblance = self.resemblances.get(source) if self.method != "naive" else None
        # A profile may have thousands of columns, so their own terms are made only if they can have weights.
        terms = family.naive_terms({LISTED: own[LISTED]} if resemblance else own)
        if self.method != "naive" and not family.source.fixed:
            groups = resemblance.terms(own) if resemblance else {}
            if self.started_from_agreement or not resemblance:
                groups |= family.calibrated_terms(own, self.parameters.get(source, {}))
            for group, members in groups.items():
                terms |= {f"{group} {name}": values for name, values in members.items()}
        return terms

    def contribution(self, source: str, features: Features) -> Array:
        """What one source adds, by class and entity. What training never saw adds nothing."""
        own, cases = family_of(self.sources[source]).condensed(features[source])
        seen = self.seen.get(source)
        unseen = [] if seen is None else [name for name in measured(own) if name not in seen]
        values = self.terms(source, features | {source: own | dict.fromkeys(unseen, 0 * own[LISTED])})
        weights = self.weights[source]
        if not (names := [name for name in values if name in weights]):
            return np.zeros((len(self.prior), len(features[source][LISTED])))
        added = np.array([weights[name] for name in names]).T @ np.array([values[name] for name in names])
        if unseen:
            known = [values for name, values in measured(own).items() if name not in unseen]
            added[:, np.any([own[name] for name in unseen], axis=0) & ~np.any(known, axis=0)] = 0
        return np.asarray(added[:, cases])

    def misfits(self, features: Features) -> Named:
        found = {
            name: family_of(source).misfit(features[name], self.parameters.get(name, {}))
            for name, source in self.sources.items()
        }
        return {name: misfit for name, misfit in found.items() if misfit is not None}

    def factors(self, features: Features) -> Named:
        """What softening multiplies a source's contribution by, for the sources that can be unlike any class's."""
        misfits = self.misfits(features) if self.usual_misfit else {}
        return {name: trust(misfits[name], limits) for name, limits in self.usual_misfit.items() if name in misfits}

    def evidence(self, features: Features) -> Array:
        """All that is added to the log of the prior, by class and entity."""
        total, factors = self.intercept[:, None], self.factors(features)
        for source in self.sources:
            added = self.contribution(source, features)
            total = total + (added * factors[source] if source in factors else added)
        return total

    def logits(self, features: Features, unlabelled: Array | bool = False) -> Array:
        """`unlabelled` marks the entities that the gold standard lacks. A held-out label still counts as one."""
        logits = self._logits_inside(features, unlabelled)
        if not self.outside:
            return logits
        # The chance of being in no category is shared equally among them, which keeps their order.
        chance, total = self.chance_outside(features), np.logaddexp.reduce(logits)
        return np.asarray(np.logaddexp(logits + log(1 - chance), total + log(chance / len(logits))))

    def _logits_inside(self, features: Features, unlabelled: Array | bool) -> Array:
        log_prior, evidence = np.log(self.prior)[:, None], self.evidence(features)
        if not (self.softens_unlabelled and np.any(unlabelled)):
            return np.asarray(log_prior + evidence)
        easy, hard = (log_prior + scale * evidence for scale in (1, HARD_SCALE))
        both = np.logaddexp(
            np.log1p(-self.hard_share) + easy - np.logaddexp.reduce(easy),
            np.log(self.hard_share) + hard - np.logaddexp.reduce(hard),
        )
        return np.where(unlabelled, both, easy)

    def chance_outside(self, features: Features) -> Array:
        """That each entity is in a location which no category holds."""
        votes = [
            weight * pointing_outside(features[name][source])
            for name, weights in self.outside.items()
            for source, weight in weights.items()
            if source in features.get(name, ())
        ]
        return np.asarray(-np.expm1(-np.sum(votes, axis=0)))

    def probabilities(self, features: Features, unlabelled: Array | bool = False) -> Array:
        """The posterior, by class and entity."""
        return posterior(self.logits(features, unlabelled))
