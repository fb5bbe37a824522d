"""The calibrated method: all weights refitted jointly, so that sources which repeat each other count once."""

from dataclasses import replace

import numpy as np

from pysuba.inference import naive
from pysuba.inference.design import Design
from pysuba.inference.maxent import MaxEnt
from pysuba.inference.posterior import Fit, called, posterior
from pysuba.inference.training import Sample
from pysuba.kinds.base import Array, log
from pysuba.model import Model

INNER_FOLDS = 4
SPREADS = 2.0 ** np.arange(-3, 6)
BLENDS = np.linspace(0, 1, 21)
CALL_RATIOS = np.linspace(1, 0.1, 19)


def fit(model: Model, sums: naive.Sums, sample: Sample) -> Fit:
    """Chooses the penalty, the share of naive Bayes to keep and the rule for calls on inner folds, then fits."""
    base = naive.fit(model, sums)
    learned = {name: source for name, source in model.sources.items() if not source.fixed}
    design = Design(learned, sample.features)
    if not design.terms:
        return base

    # A sample of many labels holds more than its share of rare classes. The offset undoes that exactly.
    weighted = sample.shares * sample.weight
    kept = (sample.shares.sum(axis=1) + 1e-9) / (weighted.sum(axis=1) + 1e-9)
    targets = weighted * kept[:, None]
    fixed = replace(
        base,
        prior=base.prior * kept,
        sources={name: base.sources[name] for name in model.sources if name not in learned},
    )
    offset = fixed.logits(sample.features) + np.zeros_like(targets)
    solver = MaxEnt(design.matrix, offset, design.agreement(list(model.members)), design.groups)

    held_out = sample.fold == np.arange(INNER_FOLDS)[:, None]
    spread, solution, refitted = _choose_spread(solver, targets, held_out)
    naive_logits = np.zeros_like(refitted)
    for fold, rows in enumerate(held_out):
        inner = naive.fit(model, sums, without=fold)
        naive_logits[:, rows] = replace(inner, prior=inner.prior * kept).logits(sample.features)[:, rows]
    losses = np.array([_loss(blend * naive_logits + (1 - blend) * refitted, targets) for blend in BLENDS])
    blend = round(float(BLENDS @ posterior(-losses)), 2)  # an average, since few labels cannot pick one value

    solution = solver.solve(targets[:, None], spread, solution.mean(axis=1, keepdims=True), tolerance=1e-17)
    weights, intercept = solution[:, 0, :-1].T, solution[:, 0, -1]
    blended = dict(base.weights)
    for name, refit in design.by_source(weights).items():
        blended[name] = {term: blend * weight for term, weight in base.weights[name].items()}
        blended[name] |= {term: blended[name].get(term, 0) + (1 - blend) * weight for term, weight in refit.items()}
    chances = posterior(blend * naive_logits + (1 - blend) * refitted - np.log(kept)[:, None])
    ratio = _choose_call_ratio(chances, sample) if model.task == "location" else None
    return replace(base, method="calibrated", intercept=(1 - blend) * intercept, weights=blended, call_ratio=ratio)


def _choose_spread(solver: MaxEnt, targets: Array, held_out: Array) -> tuple[float, Array, Array]:
    """Loosens the penalty for as long as that helps. Also gives the folds' solutions and held-out logits."""
    training = targets[:, None] * ~held_out
    solution, best, chosen = solver.start(len(held_out)), np.inf, None
    for spread in SPREADS:
        solution = solver.solve(training, spread, solution, tolerance=1.0)
        logits = np.einsum("cpe,pe->ce", solver.logits(solution), held_out)
        loss = _loss(logits, targets)
        if chosen and loss > best:
            break
        best, chosen = loss, (float(spread), solution, logits)
    assert chosen
    return chosen


def _choose_call_ratio(chances: Array, sample: Sample) -> float:
    """The ratio whose calls have the best F1 against the gold categories."""
    scores = [sample.f1(called(chances, ratio)) for ratio in CALL_RATIOS]
    return round(float(CALL_RATIOS[np.argmax(scores)]), 2)


def _loss(logits: Array, targets: Array) -> float:
    return -float(np.vdot(targets, log(posterior(logits))))
