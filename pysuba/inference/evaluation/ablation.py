"""The model refitted without each source in turn. The refits differ only in which terms they keep, so they are one."""

from dataclasses import replace

import numpy as np

from pysuba.errors import PysubaError
from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features
from pysuba.inference.learning import TrainingData
from pysuba.inference.methods.calibrated import Refit
from pysuba.inference.posterior import Fit, posterior
from pysuba.support.arrays import Array

MOST_CELLS = 2_000_000  # of refits, classes and training entities at once
TOLERANCE = 0.5  # the gain in each refit's log-likelihood at which one last step is taken


def without_each(training: TrainingData, whole: Fit, features: Features) -> dict[str, Array]:
    """For each source, the posterior of the entities in `features` without it. Refits keep the tuning of `whole`."""
    names = list(training.model.sources)
    if whole.method == "agreement":
        return {name: _agreed_without(training, name, features) for name in names}
    refit = training.refit(whole)
    if refit is None:
        logits = whole.logits(features)
        return {name: posterior(logits - whole.contribution(name, features)) for name in names}
    at_once = max(1, MOST_CELLS // refit.targets.size)
    return {
        name: chances
        for batch in (names[first : first + at_once] for first in range(0, len(names), at_once))
        for name, chances in zip(batch, _refitted(refit, whole, batch, features), strict=True)
    }


def _agreed_without(training: TrainingData, name: str, features: Features) -> Array:
    try:
        return training.without(name).fit("agreement").probabilities(features)
    except PysubaError:  # No other source names a class.
        classes = len(training.model.members)
        return np.full((classes, len(features[name][LISTED])), 1 / classes)


def _refitted(refit: Refit, whole: Fit, absent: list[str], features: Features) -> list[Array]:
    base, design, count = refit.base, refit.design, len(absent)
    kept = np.array([[not term.comes_from(name, base.sources) for term in design.terms] for name in absent])
    start = refit.solution_of(whole)
    solver = refit.solver.keeping(kept, np.stack([refit.offset(but=name) for name in absent], axis=1))
    solutions = solver.solve(refit.targets[:, None], whole.spread, start[:, None], TOLERANCE * count)

    # One wide model scores them all at once. Its classes are those of each refit in turn.
    def wide(fit: Fit) -> Fit:
        weights = {}
        for source, own in fit.weights.items():
            is_kept = np.array([name != source for name in absent])[:, None]
            weights[source] = {term: (is_kept * weight).ravel() for term, weight in own.items()}
        return replace(fit, prior=np.tile(fit.prior, count), intercept=np.tile(fit.intercept, count), weights=weights)

    solution = solutions.swapaxes(0, 1).reshape(-1, solutions.shape[-1])
    logits = refit.blended(wide(whole), solution, wide(base), wide(refit.opening)).logits(features)
    return [posterior(each) for each in np.split(logits, count)]
