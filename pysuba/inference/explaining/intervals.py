"""A 90% interval for each probability, from other weights that the training data could as well have given."""

from dataclasses import dataclass, replace

import numpy as np

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import LABELS, Evidence
from pysuba.inference.blocks import Features, taken
from pysuba.inference.methods import naive
from pysuba.inference.methods.calibrated import Refit
from pysuba.inference.posterior import Fit
from pysuba.inference.training.statistics import Sums, weighted
from pysuba.inference.weights.saved import Weights
from pysuba.support.arrays import Array

DRAWS = 24
STANDARD_ERRORS = 1.71  # Student's t for 90%, with that many draws
TOLERANCE = 2.0  # the gain in each draw's log-likelihood at which one last step is taken
LEAST_SPREAD = 0.4
BATCHES = 16  # of labels, which the naive method's draws weigh anew
AGREEMENT_DOUBT = 0.3  # in the log of the prior, of the scale of all evidence, and of each source's own
AT_ONCE = 8192  # entities


@dataclass(frozen=True)
class Draws:
    """How each draw's weights differ from a fit's. They are one wide fit, so that one product serves them all.

    Its classes are those of each draw in turn, less the last, against which the others are measured.
    """

    changes: Fit

    @classmethod
    def of(cls, db: Engine, evidence: Evidence, weights: Weights, *, borrowed: bool) -> "Draws | None":
        """None where nothing was learned, or where saved naive weights no longer have their labels."""
        fit, random = weights.fit, np.random.default_rng(0)
        if fit.method == "agreement":
            return cls(_rescaled(fit, random))
        if refit := weights.training.refit(fit):
            return cls(_refitted(refit, fit, random))
        is_learned = evidence.labelled and not all(source.fixed for source in fit.sources.values())
        return cls(_resampled(db, evidence, fit, random)) if is_learned and not borrowed else None

    def interval(self, features: Features, chances: Array, subject: Array) -> Array:
        """The low and high ends for each entity's `subject` class, given its posterior."""
        is_subject = np.arange(len(chances))[:, None] == subject
        own, others = (chances * is_subject).sum(axis=0), chances * ~is_subject
        rest = others.sum(axis=0) + 1e-300
        slopes = (is_subject - others / rest)[:-1]  # of the subject's log odds, along each class's log score
        errors = np.empty(len(subject))
        for first in range(0, len(subject), AT_ONCE):
            places = slice(first, first + AT_ONCE)
            changes = self.changes.evidence(taken(features, places)).reshape(DRAWS, len(slopes), -1)
            moves = np.einsum("dce,ce->de", changes, slopes[:, places])
            errors[places] = np.sqrt(np.einsum("de,de->e", moves, moves) / DRAWS)
        return np.asarray(own / (own + rest * np.exp(np.outer([1, -1], np.minimum(STANDARD_ERRORS * errors, 600)))))


def _refitted(refit: Refit, fit: Fit, random: np.random.Generator) -> Fit:
    """Each draw weighs the labels anew, and moves the penalty's centre to a draw from the prior that it stands for."""
    from threadpoolctl import threadpool_limits

    # A few labels choose a tight penalty because they cannot do better, which is no sign that it is right.
    spread = max(fit.spread, LEAST_SPREAD)
    with threadpool_limits(1):
        solver, targets = refit.solver, refit.targets[:, None]
        best = solver.solve(targets, spread, refit.solution_of(fit)[:, None], 1e-3)
        resampled = targets * random.exponential(size=(DRAWS, targets.shape[-1]))
        centres = solver.from_prior(spread, DRAWS, random)
        moved = solver.keeping(np.ones((DRAWS, len(refit.design.terms))), solver.logits(centres))
        changes = moved.solve(resampled, spread, best - centres, TOLERANCE * DRAWS) + centres - best
    wide = _widened(changes.transpose(2, 1, 0))
    return _with_changes(replace(fit, sources=refit.learned), wide[-1], refit.design.by_source(wide[:-1]))


def _resampled(db: Engine, evidence: Evidence, fit: Fit, random: np.random.Generator) -> Fit:
    """The naive model has only sums, so SQL splits them into batches, and each draw weighs those anew."""
    batches = Sql(f"({render('inference/explaining/batches', batches=BATCHES)})")
    sums = Sums.of(db, evidence, weighted(LABELS, batches, rest=BATCHES), BATCHES)
    fits, whole = [], naive.fit(evidence.model, sums)
    for weight in np.pad(random.exponential(size=(DRAWS, BATCHES)), [(0, 0), (0, 1)], constant_values=1):
        features = {
            source: {name: values * weight[:, None, None] for name, values in own.items()}
            for source, own in sums.features.items()
        }
        fits.append(naive.fit(evidence.model, Sums(sums.sizes * weight[:, None], features)))
    weights = {
        source: {
            term: _widened(np.array([each.weights[source].get(term, weight) - weight for each in fits]))
            for term, weight in own.items()
        }
        for source, own in whole.weights.items()
    }
    priors = np.log([each.prior / whole.prior for each in fits]) * (evidence.model.prior == "gold")
    return _with_changes(fit, _widened(priors), weights)


def _rescaled(fit: Fit, random: np.random.Generator) -> Fit:
    """What agreement cannot measure outweighs its sampling error, so these draws vary that by an assumed amount."""
    shared, weights = random.normal(size=(DRAWS, 1)), {}
    for source, own in fit.weights.items():
        change = AGREEMENT_DOUBT * (shared + random.normal(size=(DRAWS, 1))) * (not fit.sources[source].fixed)
        weights[source] = {term: _widened(change * weight) for term, weight in own.items()}
    return _with_changes(fit, _widened(AGREEMENT_DOUBT * random.normal(size=(DRAWS, len(fit.prior)))), weights)


def _widened(changes: Array) -> Array:
    """From last axes of draw and class, to the one axis of a wide fit's classes."""
    return (changes[..., :-1] - changes[..., -1:]).reshape(*changes.shape[:-2], -1)


def _with_changes(fit: Fit, intercept: Array, weights: dict[str, dict[str, Array]]) -> Fit:
    sources = {name: source for name, source in fit.sources.items() if name in weights}
    return replace(
        fit, prior=np.ones(len(intercept)), intercept=intercept, sources=sources, weights=weights
    ).without_rows()
