"""How much sources repeat each other. Contributions are by source, class and entity, and labels by class and entity."""

import numpy as np

from pysuba.support.arrays import Array

REDUNDANT = 0.5  # Sources whose evidence correlates this much within classes are not independent of each other.


def covariance_within_classes(contributions: Array, labels: Array) -> Array:
    """By source and source. What two sources share merely by both being right is left out."""
    sizes, mass = labels.sum(axis=1), labels.sum(axis=0)
    mix = sizes / sizes.sum()
    relative = (contributions - (mix @ contributions)[:, None]) * np.sqrt(mix)[:, None]
    relative -= (relative @ mass / mass.sum())[..., None]
    total = (relative * np.sqrt(mass)).reshape(len(relative), -1)
    between = (relative @ labels.T / np.sqrt(sizes + 1e-12)).reshape(len(relative), -1)
    return np.asarray(total @ total.T - between @ between.T + 1e-6 * np.eye(len(relative)))


def correlation(covariance: Array) -> Array:
    """Negative ones count as 0, since they are no reason to trust a source less."""
    spreads = np.sqrt(covariance.diagonal())
    return np.asarray(np.clip(covariance / np.outer(spreads, spreads), 0, 1))


def shares(covariance: Array, among: Array | None = None) -> Array:
    """The part of each source's evidence that counts: 1 if it is independent, and 1/n for each of n copies.

    This is generalised least squares with no negative weight. Multiplicative steps treat copies alike.
    """
    weights = np.ones(len(covariance)) if among is None else 1.0 * among
    for _ in range(100):
        weights = weights * covariance.diagonal() / np.maximum(covariance @ weights, 1e-300)
    return weights


def groups(covariance: Array) -> Array:
    """For each source, the number of the first source that it is linked to by a chain of redundant ones."""
    linked, numbers = correlation(covariance) >= REDUNDANT, np.arange(len(covariance))
    for _ in numbers:
        numbers = np.where(linked, numbers, len(numbers)).min(axis=1)
    return numbers
