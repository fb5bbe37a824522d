"""The calibrated method: all weights refitted jointly, so that sources which repeat each other count once."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pysuba.inference.blocks import Features
from pysuba.inference.families import family_of, log
from pysuba.inference.methods import naive, softening
from pysuba.inference.methods.design import Design, seen_features, weighted_sum
from pysuba.inference.methods.maxent import MaxEnt
from pysuba.inference.posterior import Fit, posterior, record_of
from pysuba.inference.resemblance import Resemblance
from pysuba.inference.training.sample import Sample
from pysuba.inference.training.statistics import Sums
from pysuba.model.file import Model
from pysuba.model.source import Source
from pysuba.model.tasks import called
from pysuba.support.arrays import Array

INNER_FOLDS = 4
SPREADS = 2.0 ** np.arange(-3, 6)
BLENDS = np.linspace(0, 1, 21)
CALL_RATIOS = np.linspace(1, 0.1, 19)
EXACT, ROUGH = 1e-17, 1e-3  # how little a further step must gain, in log-likelihood
AGREED_PRIOR_LABELS = 20  # how many labels agreement's prior is worth
NEAR_AGREEMENT = {"pattern_spread": 0.25, "shared_spread": 0.5, "intercept_spread": 0.4}
FULL_WEIGHT_LABELS = 100  # Fewer labels are too unlike the rest to overrule agreement, so each counts for less.
TRUST_IN_AGREEMENT = 5.0  # the held-out log-likelihood that another fit must gain to take its place
RULED_OUT = -30.0  # a log score


def fit(
    model: Model,
    sums: Sums,
    sample: Sample,
    derived: dict[str, Source],
    *,
    agreed: Fit | None = None,
    unlabelled: Features | None = None,
) -> Fit:
    """Tunes on inner folds, then fits.

    With `agreed`, the weights are drawn towards agreement's. With `unlabelled`, it checks whether to soften.
    """
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # The products are small, and threads would spend longer waiting for each other.
        resemblances = _resemblances(model, sample)
        if not (refit := prepare(model, sums, sample, derived, resemblances, agreed)):
            return naive.fit(model, sums)
        tuning = refit.tune(sums)
        if (
            agreed
            and not refit.unlabelled_classes.any()
            and (alone := prepare(model, sums, sample, derived, resemblances))
        ):
            other = alone.tune(sums)
            if other.loss < tuning.loss - TRUST_IN_AGREEMENT:  # The labels show that agreement misleads.
                refit, tuning = alone, other
        fitted = refit.fit(tuning.fit, tuning.start)
        return softening.checked(fitted, tuning.by_fold, sample, unlabelled, soften=model.soften)


def _resemblances(model: Model, sample: Sample) -> dict[str, Resemblance]:
    """For each source that is a profile, and has labelled examples."""
    profiles = [name for name, source in model.sources.items() if family_of(source).is_profile]
    found = (Resemblance.of(sample.features[name], sample.shares, sample.fold, [*model.members]) for name in profiles)
    return {name: resemblance for name, resemblance in zip(profiles, found, strict=True) if resemblance}


class Tuning(NamedTuple):
    fit: Fit  # with the penalty, the blend and the rule for calls, but no weights yet
    start: Array
    by_fold: list[Fit]  # each fitted without one inner fold
    loss: float  # on the held-out labels


def prepare(
    model: Model,
    sums: Sums,
    sample: Sample,
    derived: dict[str, Source],
    resemblances: dict[str, Resemblance],
    agreed: Fit | None = None,
) -> "Refit | None":
    """The problem to solve, unless the sources give no term to learn a weight for."""
    base = naive.fit(model, sums)
    base = replace(base, parameters=agreed.parameters) if agreed else base  # Its weights are for terms on its scales.
    learned = {name: source for name, source in (model.sources | derived).items() if not source.fixed}
    base = replace(base, resemblances=resemblances)
    design = Design(learned, sample.features, base.parameters, resemblances)
    return Refit(model, base, design, sample, learned, agreed) if design.terms else None


class Refit:
    """It learns what to add to an opening fit, which has the fixed sources and any weights from agreement."""

    def __init__(
        self, model: Model, base: Fit, design: Design, sample: Sample, learned: dict[str, Source], agreed: Fit | None
    ) -> None:
        self.model, self.base, self.design, self.sample, self.learned = model, base, design, sample, learned
        # A sample of many labels holds more than its share of rare classes. Scaling the prior undoes that exactly.
        weighted = sample.shares * sample.weight
        self.sampled = (sample.shares.sum(axis=1) + 1e-9) / (weighted.sum(axis=1) + 1e-9)
        self.targets = sample.shares * sample.weight_in_fit() * self.sampled[:, None]
        # A pair that joins two folds' complexes is in neither, so tuning does without it.
        self.tuning_targets = sample.shares * sample.weight_in_fit(sample.fold < INNER_FOLDS) * self.sampled[:, None]
        # The labels say nothing of a class that has none, so it keeps what agreement found.
        self.unlabelled_classes = (sample.gold.sum(axis=1) == 0) * bool(agreed)
        fixed = {name: source for name, source in base.sources.items() if source.fixed}
        self.opening = replace(base, method="calibrated", sources=fixed, weights={n: base.weights[n] for n in fixed})
        pattern, spreads = design.agreement(list(model.members)), {}
        self.label_weight = 1.0
        if agreed:
            self.label_weight = min(1, len(sample.fold) / FULL_WEIGHT_LABELS)
            self.targets *= self.label_weight
            self.opening = self._opening_from(agreed, weighted.sum(axis=1) * self.label_weight)
            pattern, spreads = design.scaled(self.opening.weights, len(base.prior)).T, NEAR_AGREEMENT
        self.seen = seen_features(base.sources, sample.features) | self.opening.seen
        self.solver = MaxEnt(design.matrix, self.offset(), pattern, design.groups, **spreads)

    def offset(self, but: str | None = None) -> Array:
        """The opening's logits, without the source `but`."""
        sources = {name: source for name, source in self.opening.sources.items() if name != but}
        ruled_out: Array = RULED_OUT * self.unlabelled_classes[:, None]
        return self._logits(replace(self.opening, sources=sources)) + ruled_out

    def tune(self, sums: Sums) -> Tuning:
        """Chooses the penalty, the share of naive Bayes to keep, and the rule for calls."""
        held_out = self.sample.fold == np.arange(INNER_FOLDS)[:, None]
        spread, solution, refitted = self._choose_spread(held_out)
        naive_fits = [naive.fit(self.model, sums, fold) for fold in range(INNER_FOLDS)]
        naive_logits = sum(self._logits(each) * rows for each, rows in zip(naive_fits, held_out, strict=True))
        losses = np.array([self._loss(blend * naive_logits + (1 - blend) * refitted) for blend in BLENDS])
        losses += TRUST_IN_AGREEMENT * BLENDS * self.opening.started_from_agreement
        blend = round(float(BLENDS @ posterior(-losses)), 2)  # an average, since few labels cannot pick one value
        # On a profile's correlated columns naive Bayes is wildly sure, which markers that it gets right cannot show.
        blend *= self.label_weight * (not (self.unlabelled_classes.any() or self.base.resemblances))
        logits = blend * naive_logits + (1 - blend) * refitted
        chances, task = posterior(logits - np.log(self.sampled)[:, None]), self.model.task
        tuned = replace(
            self.opening,
            spread=spread,
            blend=blend,
            call_ratio=self._choose_call_ratio(chances) if task.several_classes else None,
            record=record_of(chances, task, self.sample.gold, self.sample.weight_among(held_out.any(axis=0))),
        )
        by_fold = [self.blended(tuned, solution[:, fold], each, self.opening) for fold, each in enumerate(naive_fits)]
        return Tuning(tuned, solution.mean(axis=1, keepdims=True), by_fold, self._loss(logits))

    def fit(self, tuned: Fit, start: Array) -> Fit:
        solution = self.solver.solve(self.targets[:, None], tuned.spread, start, EXACT)[:, 0]
        return self.blended(tuned, solution, self.base, self.opening)

    def solution_of(self, fit: Fit) -> Array:
        """Roughly the solution, by class and term, behind a fit on these labels."""
        whole, opening = (
            np.vstack([self.design.scaled(each.weights, len(fit.prior)), each.intercept]).T
            for each in (fit, self.opening)
        )
        return np.asarray(whole / max(1 - fit.blend, 0.01) - opening)

    def blended(self, tuned: Fit, solution: Array, naive_fit: Fit, opening: Fit) -> Fit:
        """Adds a solution, by class and term, to an opening's weights, and mixes them with a naive fit's."""
        weights, blend = dict(naive_fit.weights), tuned.blend
        for name, refitted in self.design.by_source(solution[:, :-1].T).items():
            parts = naive_fit.weights.get(name, {}), opening.weights.get(name, {}), refitted
            weights[name] = weighted_sum(parts, (blend, 1 - blend, 1 - blend))
        return replace(
            tuned,
            sources=self.base.sources | {name: source for name, source in self.learned.items() if name in weights},
            parameters=self.base.parameters,
            intercept=(1 - blend) * (opening.intercept + solution[:, -1]),
            weights=weights,
            seen=self.seen,
        )

    def _opening_from(self, agreed: Fit, sizes: Array) -> Fit:
        """Agreement's weights, at a mix of classes between its own and the labels'."""

        def with_unlabelled_classes(mix: Array) -> Array:
            inferred, rest = agreed.prior * self.unlabelled_classes, mix * ~self.unlabelled_classes
            return np.asarray(inferred + rest / rest.sum() * (1 - inferred.sum()))

        prior = with_unlabelled_classes(self.base.prior)
        names = [name for name in self.learned if name in agreed.weights]
        return replace(
            self.opening,
            prior=prior,
            intercept=np.log(with_unlabelled_classes(sizes + AGREED_PRIOR_LABELS * agreed.prior) / prior),
            sources=self.opening.sources | {name: self.learned[name] for name in names},
            weights=self.opening.weights | {name: agreed.weights[name] for name in names},
            seen=agreed.seen,
            started_from_agreement=True,
        )

    def _choose_spread(self, held_out: Array) -> tuple[float, Array, Array]:
        """Loosens the penalty for as long as that helps. Also gives the folds' solutions and held-out logits."""
        training, solution = self.tuning_targets[:, None] * ~held_out, self.solver.start(len(held_out))
        tried: list[tuple[float, Array, Array]] = []
        # Weights that are good already move only for a clear gain, which a few labels could otherwise fake.
        # So do a profile's, since markers that it separates perfectly would loosen the penalty without end.
        spreads = SPREADS / 2 if self.opening.started_from_agreement else SPREADS
        least_gain = 1 if self.opening.started_from_agreement or self.base.resemblances else 0
        for spread in spreads:
            solution = self.solver.solve(training, spread, solution, ROUGH)
            logits = np.einsum("cpe,pe->ce", self.solver.logits(solution), held_out)
            if tried and self._loss(logits) > self._loss(tried[-1][2]):
                break
            tried.append((float(spread), solution, logits))
        return next(each for each in tried if self._loss(each[2]) <= self._loss(tried[-1][2]) + least_gain)

    def _choose_call_ratio(self, chances: Array) -> float:
        scores = [self.sample.f1(called(chances, ratio)) for ratio in CALL_RATIOS]
        return round(float(CALL_RATIOS[np.argmax(scores)]), 2)

    def _logits(self, fit: Fit) -> Array:
        """At the sample's own mix of classes."""
        return np.broadcast_to(fit.logits(self.sample.features) + np.log(self.sampled)[:, None], self.targets.shape)

    def _loss(self, logits: Array) -> float:
        return -float(np.vdot(self.tuning_targets, log(posterior(logits))))
