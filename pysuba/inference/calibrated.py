"""The calibrated method: all weights refitted jointly, so that sources which repeat each other count once."""

from dataclasses import replace

import numpy as np

from pysuba.inference import naive
from pysuba.inference.design import Design
from pysuba.inference.families import family_of, log, measured
from pysuba.inference.maxent import MaxEnt
from pysuba.inference.posterior import Fit, posterior
from pysuba.inference.statistics import Sums
from pysuba.inference.training import Sample
from pysuba.model.file import Model
from pysuba.model.source import Source
from pysuba.model.tasks import called
from pysuba.support.arrays import Array

INNER_FOLDS = 4
SPREADS = 2.0 ** np.arange(-3, 6)
BLENDS = np.linspace(0, 1, 21)
CALL_RATIOS = np.linspace(1, 0.1, 19)
EXACT, ROUGH = 1e-17, 1e-3  # how little a further step must gain, in log-likelihood


def fit(model: Model, sums: Sums, sample: Sample, derived: dict[str, Source]) -> Fit:
    """Tunes on inner folds, then fits."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):  # the products are small, and threads would spend longer waiting for each other
        refit = prepare(model, sums, sample, derived)
        return refit.fit(*refit.tune(sums)) if refit else naive.fit(model, sums)


def prepare(model: Model, sums: Sums, sample: Sample, derived: dict[str, Source]) -> "Refit | None":
    """The problem to solve, unless the sources give no term to learn a weight for."""
    base = naive.fit(model, sums)
    learned = {name: source for name, source in (model.sources | derived).items() if not source.fixed}
    design = Design(learned, sample.features, base.parameters)
    return Refit(model, base, design, sample, learned) if design.terms else None


class Refit:
    def __init__(self, model: Model, base: Fit, design: Design, sample: Sample, learned: dict[str, Source]) -> None:
        self.learned = learned
        self.model, self.base, self.design, self.sample = model, base, design, sample
        # A sample of many labels holds more than its share of rare classes. Scaling the prior undoes that exactly.
        weighted = sample.shares * sample.weight
        self.sampled = (sample.shares.sum(axis=1) + 1e-9) / (weighted.sum(axis=1) + 1e-9)
        self.targets = weighted * self.sampled[:, None]
        self.solver = MaxEnt(design.matrix, self.offset(), design.agreement(list(model.members)), design.groups)

    def offset(self, but: str | None = None) -> Array:
        """The logits from the prior and the fixed sources, other than `but`."""
        fixed = {name: source for name, source in self.base.sources.items() if source.fixed and name != but}
        return self._logits(replace(self.base, sources=fixed))

    def tune(self, sums: Sums) -> tuple[Fit, Array]:
        """Chooses the penalty, the share of naive Bayes to keep, and the rule for calls. Also gives a start."""
        held_out = self.sample.fold == np.arange(INNER_FOLDS)[:, None]
        spread, solution, refitted = self._choose_spread(held_out)
        naive_logits = sum(self._logits(naive.fit(self.model, sums, fold)) * rows for fold, rows in enumerate(held_out))
        losses = np.array([self._loss(blend * naive_logits + (1 - blend) * refitted) for blend in BLENDS])
        blend = round(float(BLENDS @ posterior(-losses)), 2)  # an average, since few labels cannot pick one value
        chances = posterior(blend * naive_logits + (1 - blend) * refitted - np.log(self.sampled)[:, None])
        ratio = self._choose_call_ratio(chances) if self.model.task.several_classes else None
        return replace(self.base, spread=spread, blend=blend, call_ratio=ratio), solution.mean(axis=1, keepdims=True)

    def fit(self, tuned: Fit, start: Array) -> Fit:
        return self.blended(tuned, self.solver.solve(self.targets[:, None], tuned.spread, start, EXACT)[:, 0])

    def blended(self, tuned: Fit, solution: Array) -> Fit:
        """Mixes a solution, by class and term, with the naive weights that `tuned` holds."""
        solution, weights = (1 - tuned.blend) * solution, dict(tuned.weights)
        for name, refitted in self.design.by_source(solution[:, :-1].T).items():
            weights[name] = {term: tuned.blend * weight for term, weight in tuned.weights.get(name, {}).items()}
            weights[name] |= {term: weights[name].get(term, 0) + weight for term, weight in refitted.items()}
        sources = self.base.sources | {name: source for name, source in self.learned.items() if name in weights}
        seen = {
            name: [feature for feature, values in measured(self.sample.features[name]).items() if values.any()]
            for name, source in self.learned.items()
            if name in self.base.sources and family_of(source).missing == 0
        }
        return replace(
            tuned, method="calibrated", sources=sources, intercept=solution[:, -1], weights=weights, seen=seen
        )

    def _choose_spread(self, held_out: Array) -> tuple[float, Array, Array]:
        """Loosens the penalty for as long as that helps. Also gives the folds' solutions and held-out logits."""
        training, solution = self.targets[:, None] * ~held_out, self.solver.start(len(held_out))
        tried: list[tuple[float, Array, Array]] = []
        for spread in SPREADS:
            solution = self.solver.solve(training, spread, solution, ROUGH)
            logits = np.einsum("cpe,pe->ce", self.solver.logits(solution), held_out)
            if tried and self._loss(logits) > self._loss(tried[-1][2]):
                break
            tried.append((float(spread), solution, logits))
        return tried[-1]

    def _choose_call_ratio(self, chances: Array) -> float:
        scores = [self.sample.f1(called(chances, ratio)) for ratio in CALL_RATIOS]
        return round(float(CALL_RATIOS[np.argmax(scores)]), 2)

    def _logits(self, fit: Fit) -> Array:
        """At the sample's own mix of classes."""
        return np.broadcast_to(fit.logits(self.sample.features) + np.log(self.sampled)[:, None], self.targets.shape)

    def _loss(self, logits: Array) -> float:
        return -float(np.vdot(self.targets, log(posterior(logits))))
