"""Whether a call is safe to bet an experiment on."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features, taken
from pysuba.inference.explaining.intervals import Draws
from pysuba.inference.posterior import RECORD_BINS, Fit, bin_of
from pysuba.model.tasks import Task
from pysuba.support.arrays import Array

LEAST_SUPPORT = 0.1  # in log odds
ENOUGH_CALLS, FEWEST_CALLS = 20, 10  # held out: so many need no pooling, and fewer than that give no rate


class Verdicts(NamedTuple):
    """Arrays by entity, about each one's subject. What is not known is NaN."""

    low: Array
    high: Array
    supporters: Array  # how many independent sources speak for it
    strongest: Array  # the place in `independent_sources` of the strongest of those, or -1
    without_strongest: Array  # its probability without that source
    like_it: Array  # how many held-out calls were like it
    right: Array  # how many of those were right


@dataclass(frozen=True)
class Verdict:
    """How far one call can be trusted. `str` gives it in words, and what is not known is None."""

    low: float | None
    high: float | None
    supporters: int
    strongest: list[str]  # the strongest supporting source, with those that repeat it
    without_strongest: float | None
    like_it: int  # how many held-out calls had about this probability
    hit_rate: float | None  # the share of those that were right
    words: str

    def __str__(self) -> str:
        return self.words


def independent_sources(fit: Fit) -> list[list[str]]:
    """The model's sources, with those that repeat each other together."""
    groups: dict[object, list[str]] = {}
    for name in fit.stated_sources:
        groups.setdefault(fit.groups.get(name, name), []).append(name)
    return list(groups.values())


def verdicts(fit: Fit, draws: Draws | None, task: Task, features: Features, unlabelled: Array) -> Verdicts:
    chances, groups = fit.probabilities(features, unlabelled), independent_sources(fit)
    (subject, rival), each = task.subject_and_rival(chances), np.arange(chances.shape[1])
    support, factors = np.zeros((len(groups), len(each))), fit.factors(features)
    for row, names in zip(support, groups, strict=True):
        added = np.sum([fit.contribution(name, features) * factors.get(name, 1) for name in names], axis=0)
        speaks = np.any([features[name][LISTED] for name in names], axis=0)
        row += (added[subject, each] - added[rival, each]) * speaks
    supporters = (support > LEAST_SUPPORT).sum(axis=0)
    strongest, without = np.where(supporters, support.argmax(axis=0), -1), np.full(len(each), np.nan)
    for number, names in enumerate(groups):
        if len(places := np.flatnonzero(strongest == number)):
            rest = replace(fit, sources={name: source for name, source in fit.sources.items() if name not in names})
            lesser = rest.probabilities(taken(features, places), unlabelled[places])
            without[places] = np.take_along_axis(lesser, subject[None, places], axis=0)[0]
    low, high = draws.interval(features, chances, subject) if draws else np.full((2, len(each)), np.nan)
    record = np.zeros((2, len(chances), RECORD_BINS)) if fit.record is None else _pooled(fit.record)
    return Verdicts(low, high, supporters, strongest, without, *record[:, subject, bin_of(chances[subject, each])])


def verdict(fit: Fit, draws: Draws | None, task: Task, features: Features, unlabelled: Array) -> Verdict:
    """For one entity."""
    low, high, supporters, strongest, without, like_it, right = (
        None if np.isnan(each[0]) else each[0].item() for each in verdicts(fit, draws, task, features, unlabelled)
    )
    names = independent_sources(fit)[strongest] if supporters and strongest is not None else []
    count, like_it = int(supporters or 0), round(like_it or 0)
    hit_rate = (right or 0) / like_it if like_it else None
    independent = "independent " * bool(fit.groups)
    lines = [] if low is None else [f"The 90% interval is {low:.3f} to {high:.3f}."]
    if names:
        lines.append(
            f"{count} {independent}{'source supports' if count == 1 else 'sources support'} it. "
            f"Without {'that one' if count == 1 else 'the strongest'} ({' and '.join(names)}), "
            f"the probability is {without:.3f}."
        )
    else:
        lines.append("No source supports it.")
    if hit_rate is not None:
        easier = " They had labels, so they were easier than this one." * bool(fit.softens_unlabelled and unlabelled[0])
        lines.append(f"Of {like_it:,} held-out {task.noun}s like it, {min(hit_rate, 1):.0%} {task.came_true}.{easier}")
    else:
        lines.append(NO_RECORD[fit.method])
    return Verdict(low, high, count, names, without, like_it, hit_rate, "\n".join(lines))


NO_RECORD = {
    "calibrated": "Too few held-out calls like it are on record to say how often they were right.",
    "naive": "The naive method is usually too sure, which no interval shows. `pysuba evaluate` measures by how much.",
    "agreement": "No label checked this, so the interval is assumed, and there is no held-out call to compare with.",
}


def _pooled(record: Array) -> Array:
    """Where a class has too few calls in a bin, it takes every class's, and then those in the bins either side."""
    everyone = np.broadcast_to(record.sum(axis=1, keepdims=True), record.shape)
    padded = np.pad(everyone, [(0, 0), (0, 0), (1, 1)])
    wider = padded[..., :-2] + everyone + padded[..., 2:]
    pooled = np.where(record[0] >= ENOUGH_CALLS, record, np.where(everyone[0] >= ENOUGH_CALLS, everyone, wider))
    return np.asarray(pooled * (pooled[0] >= FEWEST_CALLS))
