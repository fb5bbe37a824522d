"""The model refitted without each source in turn. The refits differ only in which terms they keep, so they are one."""

from dataclasses import replace

import numpy as np

from pysuba.inference.blocks import Features
from pysuba.inference.calibrated import Refit
from pysuba.inference.learning import TrainingData
from pysuba.inference.posterior import Fit, posterior
from pysuba.support.arrays import Array

MOST_CELLS = 2_000_000  # of refits, classes and training entities at once
TOLERANCE = 0.5  # the gain in each refit's log-likelihood at which one last step is taken


def without_each(training: TrainingData, whole: Fit, features: Features) -> dict[str, Array]:
    """For each source, the posterior of the entities in `features` without it. Refits keep the tuning of `whole`."""
    names = list(training.model.sources)
    refit = training.refit() if whole.method == "calibrated" else None
    if refit is None:
        logits = whole.logits(features)
        return {name: posterior(logits - whole.contribution(name, features)) for name in names}
    at_once = max(1, MOST_CELLS // refit.targets.size)
    return {
        name: chances
        for batch in (names[first : first + at_once] for first in range(0, len(names), at_once))
        for name, chances in zip(batch, _refitted(refit, whole, batch, features), strict=True)
    }


def _refitted(refit: Refit, whole: Fit, absent: list[str], features: Features) -> list[Array]:
    base, design, count = refit.base, refit.design, len(absent)
    kept = np.array([[not term.comes_from(name, base.sources) for term in design.terms] for name in absent])
    start = np.vstack([design.scaled(whole.weights), whole.intercept]).T / max(1 - whole.blend, 0.01)
    solver = refit.solver.keeping(kept, np.stack([refit.offset(but=name) for name in absent], axis=1))
    solutions = solver.solve(refit.targets[:, None], whole.spread, start[:, None], TOLERANCE * count)

    # One wide model scores them all at once. Its classes are those of each refit in turn.
    naive_weights = {}
    for source, weights in base.weights.items():
        is_kept = np.array([name != source for name in absent])[:, None]
        naive_weights[source] = {term: (is_kept * weight).ravel() for term, weight in weights.items()}
    wide = replace(whole, prior=np.tile(whole.prior, count), weights=naive_weights)
    logits = refit.blended(wide, solutions.swapaxes(0, 1).reshape(-1, solutions.shape[-1])).logits(features)
    return [posterior(each) for each in np.split(logits, count)]
