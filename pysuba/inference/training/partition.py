"""Deals overlapping groups of proteins, such as complexes, into balanced folds that few labelled pairs cross."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

CLUSTER_SHARES = (0.7, 0.45, 0.3, 0.15)  # of a fold's pairs, beyond which overlapping groups are no longer joined
BALANCED = 0.8  # the smallest fold's size over the largest's
UNPLACED, CROSSING = -2, -1


def partition(ends: Numbers, groups_of: dict[int, list[int]], groups: int, folds: int, seed: int) -> Numbers:
    """Each group's fold. A pair is in a fold if all the groups of both its proteins are, and otherwise it crosses.

    `ends` has a row for each labelled pair, with its two proteins. The groups are numbered from 0.
    """
    rng, tried = np.random.default_rng(seed), []
    for share in CLUSTER_SHARES:  # Large clusters keep more pairs, and small ones are easier to balance.
        cluster_of = _clusters(ends, groups_of, groups, share * ends.size / folds, rng)
        fold_of, sizes = _assign_folds(ends, groups_of, cluster_of, folds, rng)
        if sizes.min() >= BALANCED * sizes.max():
            return fold_of
        tried.append((sizes.min(), fold_of))
    return max(tried, key=lambda attempt: attempt[0])[1]


def _assign_folds(
    ends: Numbers, groups_of: dict[int, list[int]], cluster_of: list[int], folds: int, rng: np.random.Generator
) -> tuple[Numbers, Numbers]:
    """Each group's fold, when whole clusters are dealt out, and how many pairs each fold then has."""
    clusters_of = {protein: {cluster_of[group] for group in own} for protein, own in groups_of.items()}
    pairs_of, waiting, none = defaultdict(list), np.zeros(len(ends), int), set[int]()
    for pair, (a, b) in enumerate(ends.tolist()):
        clusters = clusters_of.get(a, none) | clusters_of.get(b, none)
        waiting[pair] = len(clusters)
        for cluster in clusters:
            pairs_of[cluster].append(pair)

    # The largest clusters go first, so that the small ones can even out the folds.
    fold_of, sizes, side = np.zeros(len(cluster_of), int), np.zeros(folds, int), np.full(len(ends), UNPLACED)
    for cluster in sorted(pairs_of, key=lambda cluster: -len(pairs_of[cluster]) * rng.uniform(1, 1.5)):
        pairs = np.array(pairs_of[cluster])
        waiting[pairs] -= 1
        sides, settled = side[pairs], waiting[pairs] == 0
        saved = np.bincount(sides[settled & (sides >= 0)], minlength=folds)
        fold = fold_of[cluster] = np.argmin(sizes - saved)  # the emptiest, unless another saves more pairs
        stays = (sides == UNPLACED) | (sides == fold)
        side[pairs] = np.where(stays, fold, CROSSING)
        sizes[fold] += np.count_nonzero(stays & settled)
    return fold_of[cluster_of], sizes


def _clusters(
    ends: Numbers, groups_of: dict[int, list[int]], groups: int, most: float, rng: np.random.Generator
) -> list[int]:
    """Joins groups that share a protein, until they hold `most` ends of pairs. Gives each group's cluster."""
    proteins, counts = np.unique(ends, return_counts=True)
    pairs = dict(zip(proteins.tolist(), counts.tolist(), strict=True))
    parent, load = list(range(groups)), [0] * groups

    def root(group: int) -> int:
        while parent[group] != group:
            parent[group] = group = parent[parent[group]]
        return group

    def urgency(protein: int) -> tuple[bool, float]:
        """A protein of one group joins nothing. Of the rest, those that save the most pairs for each join go first."""
        own = len(groups_of[protein])
        return own > 1, -pairs[protein] / own * rng.uniform(1, 1.5)

    for protein in sorted(sorted(pairs.keys() & groups_of.keys()), key=urgency):
        first, *others = sorted({root(group) for group in groups_of[protein]})
        total = pairs[protein] + load[first] + sum(load[other] for other in others)
        if total <= most or not others:
            load[first] = total
            for other in others:
                parent[other] = first
    return [root(group) for group in range(groups)]
