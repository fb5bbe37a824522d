"""Learns how likely a protein is to be in a location that the categories leave out, from where its evidence points.

No such protein has a label. So where some evidence is r times as common among unlabelled proteins as its absence
would suggest, all but 1/r of those that have it must be outside. A logistic regression gives log r.
"""

import numpy as np

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.evidence.outside import OUTSIDE
from pysuba.evidence.staged import Evidence
from pysuba.inference.posterior import pointing_outside, posterior
from pysuba.inference.training.inferred import sample_of_universe
from pysuba.model.file import Method
from pysuba.support.arrays import Array, Named, gathered

MOST_PROTEINS = 20_000
USUAL_WEIGHT, SPREAD = 1.0, 2.0  # of a source's weight, before the labels are seen
STEPS = 30


def weights_outside(db: Engine, evidence: Evidence, method: Method) -> dict[str, Named]:
    """`Fit.outside`: under the derived source's name, the weight of each source that points outside."""
    for name, source in evidence.derived.items():
        if source.kind == OUTSIDE and evidence.model.soften and (features := evidence.vocabulary.features[name][1:]):
            sample = sample_of_universe(db, "outside_sample", evidence, MOST_PROTEINS)
            columns = gathered(db.batches(render("inference/methods/outside", sample=sample, features=features)))
            weights = _fit(np.array(columns[1:]), (columns[0] == 1) | (method == "agreement"))
            return {name: {feature.name: np.array([weight]) for feature, weight in zip(features, weights, strict=True)}}
    return {}


def _fit(shares: Array, unlabelled: Array) -> Array:
    """`shares` are by source and protein, and below 0 where the source is silent. No weight is negative."""
    count = len(shares)
    if unlabelled.all() or not unlabelled.any():
        return np.full(count, USUAL_WEIGHT)
    # Labelled proteins are better studied, so that a source speaks at all has a term of its own.
    terms = np.vstack([pointing_outside(shares), shares >= 0, np.ones(len(unlabelled))])
    is_weight = np.arange(len(terms)) < count
    usual, solution = USUAL_WEIGHT * is_weight, np.zeros(len(terms))
    for _ in range(STEPS):
        chances = posterior(np.array([solution @ terms, 0 * terms[0]]))[0]
        gradient = terms @ (chances - unlabelled) + (solution - usual) / SPREAD**2
        curvature = (terms * chances * (1 - chances)) @ terms.T + np.eye(len(terms)) / SPREAD**2
        free = ~is_weight | (solution > 0) | (gradient < 0)
        solution[free] -= np.clip(np.linalg.solve(curvature[np.ix_(free, free)], gradient[free]), -2, 2)
        solution[:count] = np.maximum(solution[:count], 0)
    return solution[:count]
