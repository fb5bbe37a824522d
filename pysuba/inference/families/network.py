"""The terms of the sources that are derived from a network's shape. They have no naive model."""

from itertools import pairwise

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.families.base import BASELINE, Family
from pysuba.support.arrays import Array, Named

HUB_KNOTS = (1 / 20, 1 / 3, 1, 3, 20)  # multiples of the usual number of partners
COUNT_KNOTS = (0, 1, 3, 8, 24, 100)
SHARE_KNOTS = (0, 0.1, 0.3, 0.6, 1)


class Derived(Family):
    """Each term rises from 0 to 1 between two knots. A stretch that training never reached so gets no weight."""

    def naive_terms(self, features: Named) -> Named:
        return {BASELINE: self.exposed(features)}

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        return {}


class Hubs(Derived):
    """A feature is a multiple of the usual number of partners in the source that it is named after."""

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        groups = {}
        for source, multiple in features.items():
            if source != LISTED:
                logs = np.log(multiple + (multiple == 0))
                # The terms are 0 for a usual protein, as they are for a pair that the source does not list.
                groups[f"partners of {source}"] = {
                    f"from {low:.2g}× to {high:.2g}×": _ramp(logs, np.log(low), np.log(high)) - (high <= 1)
                    for low, high in pairwise(HUB_KNOTS)
                }
        return groups


class Topology(Derived):
    """The shared partners in each network: their number, and their share of each protein's other partners."""

    def condensed(self, features: Named) -> tuple[Named, Array | slice]:
        """All the pairs that share no partner are one case."""
        shares_any = features[LISTED] > 0
        rows = np.flatnonzero(shares_any)
        return {name: np.append(0, values[rows]) for name, values in features.items()}, shares_any.cumsum() * shares_any

    def calibrated_terms(self, features: Named, parameters: Named) -> dict[str, Named]:
        groups = {}
        for network in (name.removeprefix("shared") for name in features if name.startswith("shared")):
            shared = features[f"shared{network}"]
            measures = {
                "shared partners": (shared, COUNT_KNOTS),
                "quieter's share": (shared / (1 + features[f"fewer{network}"]), SHARE_KNOTS),
                "busier's share": (shared / (1 + features[f"more{network}"]), SHARE_KNOTS),
            }
            groups["links" + network.replace(" in ", " of ", 1)] = {
                f"with {measure} above {low:g}": _ramp(values, low, high)
                for measure, (values, knots) in measures.items()
                for low, high in pairwise(knots)
            }
        return groups


def _ramp(values: Array, low: float, high: float) -> Array:
    return np.asarray(np.clip((values - low) / (high - low), 0, 1))
