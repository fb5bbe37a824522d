"""Naive Bayes: each source's weights come from its own statistics, as if there were no other source."""

import numpy as np

from pysuba.inference.families import family_of
from pysuba.inference.posterior import Fit
from pysuba.inference.training.statistics import Sums
from pysuba.model.file import Model

TIED = 1 - 1e-9  # of the top probability


def fit(model: Model, sums: Sums, without: int | None = None) -> Fit:
    """The naive model with the gold standard's prior, fitted on all folds but one."""
    parameters, weights = {}, {}
    for name, source in model.sources.items():
        family = family_of(source)
        if stated := source.stated_parameters(list(model.members)):
            parameters[name] = {key: np.array(values) for key, values in stated.items()}
        else:
            parameters[name] = family.estimate(sums.statistics(name, without), model.smoothing)
        weights[name] = family.weigh(parameters[name])
    sizes = sums.sizes[np.arange(len(sums.sizes)) != without].sum(axis=0)
    sizes = np.maximum(sizes, 0.5)  # A training fold may lack a rare category.
    # Stated probabilities often tie, and the alphabet should not choose between them.
    ratio = TIED if model.task.several_classes and all(source.fixed for source in model.sources.values()) else None
    return Fit("naive", sizes / sizes.sum(), np.zeros(len(sizes)), model.sources, weights, parameters, call_ratio=ratio)
