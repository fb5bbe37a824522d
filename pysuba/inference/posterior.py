"""A fitted model, and the posterior that it gives. Every method ends here, and so does every caller."""

from dataclasses import dataclass, field

import numpy as np

from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features
from pysuba.inference.families import family_of, measured
from pysuba.model.file import Method
from pysuba.model.source import Source
from pysuba.support.arrays import Array, Named


def posterior(logits: Array) -> Array:
    """Normalises log scores over the first axis, by log-sum-exp."""
    scaled = np.exp(logits - logits.max(axis=0))
    return np.asarray(scaled / scaled.sum(axis=0))


@dataclass(frozen=True)
class Fit:
    """An entity's log score is log(prior) + intercept + each source's terms times their weights."""

    method: Method
    prior: Array
    intercept: Array
    sources: dict[str, Source]
    weights: dict[str, Named]
    parameters: dict[str, Named]  # of the naive model: frequencies, rates, Betas and means
    spread: float = 0  # of the calibrated weights' prior
    blend: float = 1  # the naive model's share in the weights
    call_ratio: float | None = None  # A further category is called if it has this share of the top probability.
    seen: dict[str, list[str]] = field(default_factory=dict)  # by source, the only features that are not neutral

    def terms(self, source: str, features: Features) -> Named:
        """All that a source's weights may apply to."""
        family, own = family_of(self.sources[source]), features[source]
        terms = family.naive_terms(own)
        if self.method != "naive" and not family.source.fixed:
            for group, members in family.calibrated_terms(own, self.parameters.get(source, {})).items():
                terms |= {f"{group} {name}": values for name, values in members.items()}
        return terms

    def contribution(self, source: str, features: Features) -> Array:
        """What one source adds, by class and entity. What training never saw adds nothing."""
        own, seen = features[source], self.seen.get(source)
        unseen = [] if seen is None else [name for name in measured(own) if name not in seen]
        values = self.terms(source, features | {source: own | dict.fromkeys(unseen, 0 * own[LISTED])})
        weights = self.weights[source]
        if not (names := [name for name in values if name in weights]):
            return np.zeros((len(self.prior), len(own[LISTED])))
        added = np.array([weights[name] for name in names]).T @ np.array([values[name] for name in names])
        if unseen:
            known = [values for name, values in measured(own).items() if name not in unseen]
            added[:, np.any([own[name] for name in unseen], axis=0) & ~np.any(known, axis=0)] = 0
        return np.asarray(added)

    def logits(self, features: Features) -> Array:
        logits = (np.log(self.prior) + self.intercept)[:, None]
        for source in self.sources:
            logits = logits + self.contribution(source, features)
        return logits

    def probabilities(self, features: Features) -> Array:
        """The posterior, by class and entity."""
        return posterior(self.logits(features))
