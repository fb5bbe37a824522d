"""A score on any scale, seen as its rank among the scores that training saw."""

from typing import ClassVar, Self, cast

import numpy as np
from msgspec import structs

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.families.beta import MARGIN, SCORE, Beta
from pysuba.model.kinds import Score
from pysuba.support.arrays import Array, Named

MOST_KNOTS = 1024
STRETCHES = 8  # of equal width, over each of which the effect of the rank may bend


class RankedScore(Score, kw_only=True):
    """A score with its transform. The knots are training's scores in order, thinned evenly if there are many."""

    knots: Array

    @classmethod
    def of(cls, source: Score, scores: Array) -> Self:
        knots = np.sort(scores[scores == scores])
        if len(knots) > MOST_KNOTS:
            # The upper half mirrors the lower, so that a decreasing transform picks the same entities.
            lower = np.arange(MOST_KNOTS // 2) * (len(knots) - 1) // (MOST_KNOTS - 1)
            knots = np.append(knots[lower], knots[-1 - lower[::-1]])
        return cls(**structs.asdict(source), knots=knots)


class Ranks(Beta):
    """The Beta family, on ranks. Only the order of scores counts, and the terms are the same with it reversed."""

    LEEWAY: ClassVar[dict[str, float]] = {"bend": 0.25, "slope": 0.6}

    def ranks(self, scores: Array) -> Array:
        """Between 0 and 1, with ties in the middle. A score beyond all the knots ranks as the last of them does."""
        knots = self._knots
        if not len(knots):
            return np.where(scores == scores, 0.5, np.nan)
        within = np.clip(scores, knots[0], knots[-1])
        places = np.searchsorted(knots, within) + np.searchsorted(knots, within, "right")
        return np.where(scores == scores, places / (2 * len(knots)), np.nan)

    def sums(self, features: Named, weights: Array) -> Array:
        """What statistics.sql would give for the ranks, from weights by fold, class and entity."""
        listed, x = features[LISTED], np.clip(np.nan_to_num(self.ranks(features[SCORE])), MARGIN, 1 - MARGIN)
        return np.asarray(weights @ (np.array([x**0, x, np.log(x), np.log1p(-x), x**2]) * listed).T).swapaxes(1, 2)

    def condensed(self, features: Named) -> tuple[Named, Array | slice]:
        distinct = np.unique(self._knots)
        if not len(distinct) or len(features[LISTED]) < 4 * MOST_KNOTS:
            return super().condensed(features)
        # Each score is on a knot, or between two. NaN, which stands for no score, sorts last.
        cases = np.append(np.column_stack([distinct, np.nextafter(distinct, np.inf)]), np.nan)
        places = np.maximum(np.searchsorted(cases, features[SCORE], "right") - 1, 0)
        return {LISTED: 1.0 * (cases == cases), SCORE: cases}, places

    def naive_terms(self, features: Named) -> Named:
        return super().naive_terms(features | {SCORE: self.ranks(features[SCORE])})

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        listed, ranks = features[LISTED], np.nan_to_num(self.ranks(features[SCORE]))
        bends = {
            f"above rank {stretch / STRETCHES:g}": (np.clip(ranks * STRETCHES - stretch, 0, 1) - 0.5) * listed
            for stretch in range(STRETCHES)
        }
        return {"is": {LISTED: listed}, "slope": {"of rank": (ranks - 0.5) * listed}, "bend": bends}

    def leeway(self, group: str) -> float:
        """A straight line in the rank is the first guess, and it takes more labels to bend it."""
        return self.LEEWAY.get(group, 1.0)

    def support(self, features: Named) -> Array:
        return super().support(features | {SCORE: -features[SCORE]} if self.source.keeps_lowest else features)

    @property
    def _knots(self) -> Array:
        return cast(RankedScore, self.source).knots
