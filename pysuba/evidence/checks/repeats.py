"""Tells from a source's features whether they repeat the labels. docs/guards.md gives each sign and its reason."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pysuba.engine.base import Engine, Row
from pysuba.engine.templates import Sql, render
from pysuba.evidence.staged import Evidence
from pysuba.evidence.vocabulary import CONFIDENCE, LISTED
from pysuba.support.arrays import Array

SOME, DOZENS, MANY = 20, 50, 100  # labels. A source may happen to be right about all of a few dozen.
SLIPS = 0.02  # the share of a copy that may differ from the labels, as an earlier version of them would
SMALL_SHARE, LARGE_SHARE = 0.1, 0.45  # of a class. The second is half of it, give or take.
LEAST_BITS = 50  # of information about the labels
COINCIDENCE = 1e-6  # Whatever is likelier than this may be chance.
_LABELLED = Sql("(select entity, categories from pysuba.labels where scored)")


@dataclass(frozen=True)
class Counts:
    """One source's rows of sql/staging/checks/against_labels.sql."""

    names: Array  # of the features
    feature: Array  # each row's place in `names`
    classes: Array  # by row and class, whether the row's entities are in the class
    level: Array
    entities: Array
    low: Array
    high: Array

    @classmethod
    def of(cls, rows: list[Row], classes: int) -> "Counts":
        _, features, masks, *numbers = zip(*rows, strict=True)
        names, feature = np.unique(features, return_inverse=True)
        return cls(names, feature, np.array(masks)[:, None] >> np.arange(classes) & 1 == 1, *np.array(numbers, float))

    def at(self, level: float | None) -> Array:
        """Which rows are at a level or, given None, at any but 0."""
        return np.asarray(self.level != 0 if level is None else self.level == level)

    def by_feature(self, level: float | None) -> tuple[Array, Array]:
        """The entities at a level, by feature, and by feature and class."""
        weights, size = self.entities * self.at(level), len(self.names)
        by_class = [np.bincount(self.feature, weights * is_in, size) for is_in in self.classes.T]
        return np.bincount(self.feature, weights, size), np.transpose(by_class)


class Repeats:
    """A feature stands for the class that most of its entities are in, so no sign depends on a name or on a kind."""

    def __init__(self, db: Engine, evidence: Evidence) -> None:
        self.db, self.evidence, self.noun = db, evidence, evidence.task.noun
        self.sizes = np.array([evidence.class_sizes.get(name, 0) for name in evidence.categories])
        # Where entities are ranked, the last class is merely the rest, of which honest sources say little or nothing.
        self.sought = self.sizes > 0
        self.sought[-1] &= not evidence.task.ranking_measures

    def among(self, names: list[str]) -> Iterator[tuple[str, str]]:
        """Each of these sources that repeats the labels, with the evidence in words."""
        # Neighbours' labels are meant to agree with an entity's own, which such a source never sees.
        names = [name for name in names if not self.evidence.sources[name].template.reads_gold]
        if names and self.evidence.labelled >= SOME:
            for name, counts in self._counts(names, _LABELLED).items():
                for sign in self._signs(name, counts):
                    yield name, sign

    def _counts(self, names: list[str], labels: Sql) -> dict[str, Counts]:
        features = {name: self.evidence.vocabulary.names(name) for name in names}
        numbers = {self.evidence.rows[name].number: name for name in names}
        with_scores = any(CONFIDENCE in own for own in features.values())
        select = render(
            "staging/checks/against_labels",
            labels=labels,
            sources=list(numbers),
            with_scores=with_scores,
            wide=self.evidence.model.wide_sources,
        )
        silent = {name: ("none", LISTED) if len(own) > 1 else () for name, own in features.items()}
        rows: dict[str, list[Row]] = {name: [] for name in names}
        for row in self.db.rows(select):
            if row[1] not in silent[numbers[row[0]]]:
                rows[numbers[row[0]]].append(row)
        return {name: Counts.of(own, len(self.sizes)) for name, own in rows.items() if own}

    def _signs(self, name: str, counts: Counts) -> Iterator[str]:
        levels = set(counts.level[(counts.entities > 1) & ~np.isnan(counts.level)].tolist())
        for level in [None, *sorted(levels, reverse=True)]:
            where = "" if level is None else f"where its value is {level:g}, "
            totals, by_class = counts.by_feature(level)
            for sign in self._never_wrong(name, level, counts.names, totals, by_class):
                yield where + sign
            if self._misses_none(totals, by_class):
                yield f"{where}it has the gold label of every one of {self._sought_in_words}"
        if self._sets_apart(counts, exactly=self.evidence.sources[name].family == "gaussian"):
            yield f"its values tell the gold labels of {self._sought_in_words} from all others, without an exception"

    def _never_wrong(
        self, name: str, level: float | None, names: Array, totals: Array, by_class: Array
    ) -> Iterator[str]:
        """It is right too often, or is right and shuns the unlabelled."""
        common = totals > 2  # A rarer feature has one class by chance.
        best = by_class.max(axis=1) * common
        total, errors = totals @ common, totals @ common - best.sum()
        hits = np.minimum(np.bincount(by_class.argmax(axis=1), best, len(self.sizes)), self.sizes)
        right, varied = hits.sum(), hits.sum() - hits.max()  # To be right about one large class is easy.
        bits = -hits @ np.log2(np.maximum(self.sizes, 1) / self.evidence.labelled)
        slips = SLIPS * varied if varied else SLIPS * right / 8  # A strict screen may list little but one class.
        if right < SOME or bits < SOME or errors > 2 * slips:
            return
        agreement = f"{total - errors:,.0f} of its {total:,.0f} statements about labelled {self.noun}s fit their labels"
        covered = right / self.sizes[hits > 0].sum()
        if level is None and not errors and right >= DOZENS and varied >= SOME and bits >= 2 * LEAST_BITS:
            yield agreement
        if right >= MANY and bits >= LEAST_BITS:
            is_flawless = not errors and covered >= LARGE_SHARE and hits[self.sought].any()
            if is_flawless or (level is None and varied >= SOME and errors <= SLIPS * (right - MANY)):
                yield agreement
        if (right >= MANY or covered >= SMALL_SHARE) and self._unlabelled:
            beyond = self._unlabelled_with(name, names[common], level)
            if beyond <= slips and self._chance_of_so_few(beyond, int(right)) < COINCIDENCE:
                yield f"{agreement}, and it says the same of {beyond or 'none'} of the {self._unlabelled:,} unlabelled"

    def _unlabelled_with(self, name: str, features: Array, level: float | None) -> int:
        counts = self._counts([name], Sql(f"({render('staging/checks/unlabelled')})")).get(name)
        return int(counts.by_feature(level)[0] @ np.isin(counts.names, features)) if counts else 0

    def _misses_none(self, totals: Array, by_class: Array) -> bool:
        """Each class has a feature that all of its entities have, and that most others lack."""
        is_telling = 2 * (totals[:, None] - by_class) < self.evidence.labelled - self.sizes
        has_one = (is_telling & (by_class == self.sizes)).any(axis=0)
        return bool(self.sizes[self.sought].sum() >= MANY and has_one[self.sought].all())

    def _sets_apart(self, counts: Counts, *, exactly: bool) -> bool:
        """Each class has a feature whose values, over some range, are that class's alone.

        Honest measurements may do so, since markers are chosen by them. There the range must be `exactly` one value.
        """
        size, apart = len(counts.names), 0
        for is_in in counts.classes.T[self.sought]:
            low, high = np.full(size, np.inf), np.full(size, -np.inf)
            np.minimum.at(low, counts.feature[is_in], counts.low[is_in])
            np.maximum.at(high, counts.feature[is_in], counts.high[is_in])
            within = ~is_in & (counts.high >= low[counts.feature]) & (counts.low <= high[counts.feature])
            ours, theirs, intruders = (
                np.bincount(counts.feature, counts.entities * rows, size) for rows in (is_in, ~is_in, within)
            )
            is_apart = (intruders == 0) & (theirs >= SOME) & (ours > 2) & ((low == high) | (not exactly))
            if not is_apart.any():
                return False
            apart += ours[is_apart].max()
        return bool(apart >= MANY)

    def _chance_of_so_few(self, unlabelled: int, labelled: int) -> float:
        """A bound on the chance that, of so many entities drawn from the universe, so few would be unlabelled."""
        everyone, labelled = self._unlabelled + self.evidence.labelled, min(labelled, self.evidence.labelled)
        if unlabelled * everyone >= self._unlabelled * (labelled + unlabelled):
            return 1
        ways = _log_choose(self._unlabelled, unlabelled) + _log_choose(self.evidence.labelled, labelled)
        return (unlabelled + 1) * math.exp(ways - _log_choose(everyone, labelled + unlabelled))

    @cached_property
    def _unlabelled(self) -> int:
        return int(self.db.rows("select count(*) from pysuba.entities")[0][0]) - self.evidence.labelled

    @property
    def _sought_in_words(self) -> str:
        if self.sought[-1]:
            return f"the {self.evidence.labelled:,} labelled {self.noun}s"
        return f"the {self.sizes[0]:,} {self.evidence.categories[0]} {self.noun}s"


def _log_choose(whole: int, part: int) -> float:
    return math.lgamma(whole + 1) - math.lgamma(part + 1) - math.lgamma(whole - part + 1)
