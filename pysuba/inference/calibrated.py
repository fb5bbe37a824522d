"""The calibrated method: all weights refitted jointly, so that sources which repeat each other count once."""

from dataclasses import replace

import numpy as np

from pysuba.inference import naive
from pysuba.inference.maxent import MaxEnt
from pysuba.inference.posterior import Fit, called, posterior
from pysuba.inference.training import Sample
from pysuba.kinds.base import Array, Named, log
from pysuba.model import Model

INNER_FOLDS = 4
SPREADS = 2.0 ** np.arange(-3, 6)
BLENDS = np.linspace(0, 1, 21)
CALL_RATIOS = np.linspace(1, 0.1, 19)


def fit(model: Model, sums: naive.Sums, sample: Sample) -> Fit:
    """Chooses the penalty, the share of naive Bayes to keep and the rule for calls on inner folds, then fits."""
    base = naive.fit(model, sums)
    learned = {name: source for name, source in model.sources.items() if not source.fixed}
    design = Design(model, sample, list(learned))
    if not design.names:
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
    solver = MaxEnt(design.terms, fixed.logits(sample.features) + np.zeros_like(targets), design.directions)

    held_out = sample.fold == np.arange(INNER_FOLDS)[:, None]
    spread, solution, refitted = _choose_spread(solver, targets, held_out)
    naive_logits = np.zeros_like(refitted)
    for fold, rows in enumerate(held_out):
        inner = naive.fit(model, sums, without=fold)
        naive_logits[:, rows] = replace(inner, prior=inner.prior * kept).logits(sample.features)[:, rows]
    losses = np.array([_loss(blend * naive_logits + (1 - blend) * refitted, targets) for blend in BLENDS])
    blend = round(float(BLENDS @ posterior(-losses)), 2)  # an average, since few labels cannot pick one value

    solution = solver.solve(targets[:, None], spread, solution.mean(axis=1, keepdims=True), tolerance=1e-17)
    weights, intercept = solver.weights(solution)
    blended = dict(base.weights)
    for name, refit in design.by_source(weights).items():
        terms = [*base.weights[name], *refit]
        blended[name] = {
            term: blend * base.weights[name].get(term, 0) + (1 - blend) * refit.get(term, 0) for term in terms
        }
    chances = posterior(blend * naive_logits + (1 - blend) * refitted - np.log(kept)[:, None])
    ratio = _choose_call_ratio(chances, sample) if model.task == "location" else None
    return replace(base, method="calibrated", intercept=(1 - blend) * intercept, weights=blended, call_ratio=ratio)


class Design:
    """The learned sources' terms as one matrix: centred, so each source speaks relative to a typical entity."""

    def __init__(self, model: Model, sample: Sample, sources: list[str]) -> None:
        self.names: list[tuple[str, str]] = []
        rows, self._centres, self._scales, groups = [], [], [], []
        for name in sources:
            source, features = model.sources[name], sample.features[name]
            exposed = source.terms(features)["baseline"]
            for group, members in source.enrich(features).items():
                values = np.array(list(members.values())).reshape(len(members), len(exposed))
                scale = np.sqrt(np.mean(values[values != 0] ** 2)) if values.any() else 1.0
                groups.append([(len(rows) + place, member) for place, member in enumerate(members)])
                for member, term in members.items():
                    centre = term.sum() / max(exposed.sum(), 1) if source.centred else 0.0
                    self.names.append((name, f"{group} {member}"))
                    rows.append((term - centre * exposed) / scale)
                    self._centres.append(centre)
                    self._scales.append(scale)
        self.terms = np.array(rows)
        self.directions = _agreement(groups, list(model.members), len(rows))

    def by_source(self, weights: Array) -> dict[str, Named]:
        """Weights for the terms as they were before centring and scaling."""
        sources: dict[str, Named] = {}
        for (source, term), weight, centre, scale in zip(self.names, weights, self._centres, self._scales, strict=True):
            named = sources.setdefault(source, {"baseline": np.zeros(len(weight))})
            named[term] = weight / scale
            named["baseline"] -= centre * named[term]
        return sources


def _agreement(groups: list[list[tuple[int, str]]], categories: list[str], terms: int) -> Array:
    """Directions along which weights move together: a term that names a category speaks for that category.

    There is one for each group of like terms and one for all of them, so a rare category borrows from the others.
    """
    directions = np.zeros((len(groups) + 1, len(categories), terms))
    for direction, members in zip(directions, groups, strict=False):
        for term, name in members:
            direction[:, term] = np.isin(categories, name.split(","))
    directions[-1] = directions.sum(axis=0)
    return np.asarray(0.7 * (directions - directions.mean(axis=1, keepdims=True)))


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
