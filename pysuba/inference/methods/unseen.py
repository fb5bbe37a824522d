"""Makes a value that training never saw neutral: an entity then gets what the other sources alone would give it."""

from dataclasses import replace

import numpy as np

from pysuba.evidence.vocabulary import CONFIDENCE, LISTED, Vocabulary
from pysuba.inference.families.base import BASELINE
from pysuba.inference.posterior import Fit, posterior
from pysuba.inference.training.sample import Sample
from pysuba.support.arrays import Array, Named

ROUNDS = 20


def neutral_where_unseen(fit: Fit, sample: Sample | None, vocabulary: Vocabulary) -> Fit:
    """Such a value adds nothing, but the intercept was fitted beside the source, and would still push.

    So a constant moves between the two. That changes no probability of an entity with known values.
    """
    if fit.method != "calibrated" or not sample or not sample.gold.any(axis=1).all():
        return fit
    for name in fit.stated_sources:
        source, weights = fit.sources[name], fit.weights[name]
        present = {feature.name for feature in vocabulary.features[name] if feature.row_count} - {LISTED, CONFIDENCE}
        if source.fixed:
            continue
        if not (sample.features[name][LISTED].any() or fit.started_from_agreement):
            # Smoothing alone gave it weights, and those favour the rare classes.
            shift = fit.contribution(name, sample.features)[:, 0]
            weights = {term: 0 * weight for term, weight in weights.items()}
        elif name in fit.seen and _may_be_unseen(source.absent, present - set(fit.seen[name]), sample.features[name]):
            shift = _in_place_of(name, fit, sample)
            weights = weights | {BASELINE: weights.get(BASELINE, 0) - shift}
        else:
            continue
        fit = replace(fit, intercept=fit.intercept + shift, weights=fit.weights | {name: weights})
    return fit


def _may_be_unseen(absent: str, unseen: set[str], features: Named) -> bool:
    """Where a missing row says nothing, it is as new as an unseen value if every labelled entity had a row."""
    return bool(unseen if absent == "count" else features[LISTED].all())


def _in_place_of(source: str, fit: Fit, sample: Sample) -> Array:
    """The constant that keeps each class's share of the labelled entities right, if it replaces the source."""
    shares = np.average(sample.shares, axis=1, weights=sample.weight)
    rest = replace(fit, prior=shares, outside={}).logits(sample.features) - fit.contribution(source, sample.features)
    shift = np.zeros(len(shares))
    for _ in range(ROUNDS):
        shift += np.log(shares / np.average(posterior(rest + shift[:, None]), axis=1, weights=sample.weight))
    return shift
