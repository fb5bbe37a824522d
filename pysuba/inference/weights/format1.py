"""Opens saved weights of format 1, in which each source held its own hub term, and `listed` held a score."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features
from pysuba.inference.families.beta import SCORE
from pysuba.inference.posterior import Fit
from pysuba.model.file import Model
from pysuba.support.arrays import Named

HUB_TERM, HUBS = "log of hub", "hubs"


@dataclass(frozen=True)
class FitWithOwnHubs(Fit):
    """Its explanations count hub damping within each source's step, as they did when it was saved."""

    def terms(self, source: str, features: Features) -> Named:
        multiple = features.get(HUBS, {}).get(source, 0 * features[source][LISTED])
        return super().terms(source, features) | {HUB_TERM: np.log(multiple + (multiple == 0))}


def upgrade(content: dict[str, Any], model: Model) -> None:
    """Brings the decoded arrays of a file to today's layout."""
    sums, sample, hubs = content["sums"]["features"], content["sample"], {}
    for name, source in model.sources.items():
        sums[name] = {feature: np.pad(values, [(0, 0), (0, 1), (0, 0)]) for feature, values in sums[name].items()}
        features = sample["features"].get(name, {}) if sample else {}
        if "hub" in features:
            hubs[name] = features.pop("hub")
            del sums[name]["hub"]
        if source.family == "beta":
            sums[name][SCORE] = sums[name][LISTED]
            if features:
                scores = features[LISTED]
                features |= {LISTED: 1.0 * (scores > 0), SCORE: np.where(scores > 0, scores, np.nan)}
    model.topology = False
    content["derived"] = [HUBS] if hubs else []
    if hubs:
        sample["features"][HUBS] = {LISTED: 1.0 * np.any(list(hubs.values()), axis=0), **hubs}
