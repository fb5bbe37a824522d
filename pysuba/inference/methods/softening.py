"""Keeps probabilities honest beyond the gold standard, which is made of easier entities than the rest."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pysuba.inference.blocks import Features, taken
from pysuba.inference.families import log
from pysuba.inference.methods import overlap
from pysuba.inference.posterior import Fit, posterior, trust
from pysuba.inference.training.sample import Sample
from pysuba.support.arrays import Array, Named

MOST_CHECKED = 4000  # entities, labelled and unlabelled each
LEAST_CHECKED = 50
USUAL_QUANTILES, EXTREME_QUANTILE = (0.99, 0.75, 0.5), 0.99  # of labelled entities' misfit
CLEAR_GAIN = 2.0  # in held-out log-likelihood
LOG_SCALES = np.linspace(-2.1, 1.5, 7)
RESAMPLES, SIGNIFICANCE, NEGLIGIBLE = 100, 0.99, 0.9


@dataclass(frozen=True)
class Scores:
    """Some entities, each scored by a fit that did not see its label."""

    opening: Array  # the intercept, by class and entity
    contributions: Array  # by source, class and entity
    misfits: Named  # of the sources that measure one
    places: Array  # of the entities, in the sample that they came from

    @classmethod
    def of(cls, fits: Sequence[Fit], features: Features, fold: Array) -> "Scores":
        bounded = np.arange(len(fold)) % -(-len(fold) // MOST_CHECKED) == 0
        places = [np.flatnonzero(bounded & (fold == number)) for number in range(len(fits))]
        parts = [(fit, taken(features, rows)) for fit, rows in zip(fits, places, strict=True)]
        misfits = [fit.misfits(part) for fit, part in parts]
        return cls(
            np.repeat([fit.intercept for fit in fits], list(map(len, places)), axis=0).T,
            np.concatenate([[fit.contribution(name, part) for name in fit.sources] for fit, part in parts], axis=2),
            {name: np.concatenate([each[name] for each in misfits]) for name in misfits[0]},
            np.concatenate(places),
        )

    def discounted(self, fit: Fit) -> Array:
        factors = {name: trust(self.misfits[name], limits) for name, limits in fit.usual_misfit.items()}
        return np.array(
            [part * factors.get(name, 1) for name, part in zip(fit.sources, self.contributions, strict=True)]
        )


def checked(fit: Fit, by_fold: Sequence[Fit], sample: Sample, unlabelled: Features | None, *, soften: bool) -> Fit:
    """The fit, with which sources repeat each other and, if asked, how to soften. `by_fold` each left one fold out."""
    labelled = Scores.of(by_fold, sample.features, sample.fold)
    weight = sample.weight_among(sample.fold < len(by_fold))[labelled.places]
    weight = weight / weight.mean()
    labels = sample.shares[:, labelled.places] * weight
    groups = overlap.groups(overlap.covariance_within_classes(labelled.contributions, labels))
    fit = replace(fit, groups=dict(zip(fit.sources, groups.tolist(), strict=True)))
    if not soften:
        return fit
    fit = _with_usual_misfit(fit, labelled, labels)
    size = len(next(iter(next(iter(unlabelled.values())).values()))) if unlabelled else 0
    is_stated = np.isin(list(fit.sources), fit.stated_sources)
    if not unlabelled or min(size, len(weight)) < LEAST_CHECKED or not np.ptp(groups[is_stated]):
        return fit
    # Profiles go wrong on the same hard proteins, which labels seldom show, so they are left out together.
    merged = np.where(np.isin(groups, groups[[name in labelled.misfits for name in fit.sources]]), -1, groups)
    groups = merged if np.ptp(merged[is_stated]) else groups
    others = Scores.of(by_fold, unlabelled, np.arange(size) % len(by_fold))
    return replace(fit, softening=_scale(fit, groups, (labelled, weight), (others, np.ones(len(others.places)))))


def _with_usual_misfit(fit: Fit, labelled: Scores, labels: Array) -> Fit:
    """Only extreme measurements are discounted, unless the held-out labels show that merely unusual ones should be."""
    known = {name: misfit[misfit > 0] for name, misfit in labelled.misfits.items() if misfit.any()}
    best, least = fit, np.inf
    for quantile in USUAL_QUANTILES if known else ():
        limits = {name: np.quantile(misfit, [quantile, EXTREME_QUANTILE]) for name, misfit in known.items()}
        tried = replace(fit, usual_misfit=limits)
        logits = np.log(fit.prior)[:, None] + labelled.opening + labelled.discounted(tried).sum(axis=0)
        if (loss := -float(np.vdot(labels, log(posterior(logits))))) < least - CLEAR_GAIN:
            best, least = tried, loss
    return best


def _scale(fit: Fit, groups: Array, labelled: tuple[Scores, Array], unlabelled: tuple[Scores, Array]) -> float:
    """How much weaker the sources' agreement is without a label than with one. It is 1 unless that is clear."""
    best, random = [], np.random.default_rng(0)
    log_prior, usual = np.log(fit.prior)[:, None], labelled[0].discounted(fit)
    intercepts = {
        group: _intercept(usual[groups == group].sum(axis=0), fit.prior, labelled[1]) for group in np.unique(groups)
    }
    for scores, weight in (labelled, unlabelled):
        parts = scores.discounted(fit)
        whole, curves = scores.opening + parts.sum(axis=0), np.zeros((len(LOG_SCALES), len(weight)))
        for group, intercept in intercepts.items():
            own = parts[groups == group].sum(axis=0) + intercept
            likelihood = posterior(log_prior + own) / fit.prior[:, None]
            for curve, scale in zip(curves, np.exp(LOG_SCALES), strict=True):
                curve += log(np.einsum("ce,ce->e", posterior(log_prior + scale * (whole - own)), likelihood))
        resamples = np.vstack([weight, weight * random.exponential(size=(RESAMPLES, len(weight)))])
        best.append(_peaks(resamples @ curves.T))
    ratio, *resampled = np.exp(best[1] - best[0])
    return round(float(ratio), 2) if np.quantile(resampled, SIGNIFICANCE) < NEGLIGIBLE else 1.0


def _intercept(contribution: Array, prior: Array, weight: Array) -> Array:
    """What makes the posterior from this contribution alone average to the prior."""
    intercept = -contribution @ weight / weight.sum()
    for _ in range(6):
        mean = posterior((np.log(prior) + intercept)[:, None] + contribution) @ weight / weight.sum()
        intercept += np.log(prior) - log(mean + 1e-12)
    return np.asarray(intercept[:, None])


def _peaks(curves: Array) -> Array:
    """Where each row, which has a value for each of LOG_SCALES, is highest: by a parabola through its best three."""
    middle = curves.argmax(axis=1).clip(1, len(LOG_SCALES) - 2)
    before, at, after = (curves[np.arange(len(curves)), middle + step] for step in (-1, 0, 1))
    steps = (after - before) / (2 * np.maximum(2 * at - before - after, 1e-9))
    return np.asarray(LOG_SCALES[middle] + steps.clip(-1, 1) * (LOG_SCALES[1] - LOG_SCALES[0]))
