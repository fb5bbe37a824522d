"""Predictions for labelled entities that were made without their labels, beside those of simpler models."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

import numpy as np

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql
from pysuba.evidence.staged import Evidence
from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features
from pysuba.inference.families.beta import SCORE
from pysuba.inference.learning import TrainingData
from pysuba.inference.methods import naive
from pysuba.inference.methods.ranking import on_ranks
from pysuba.inference.posterior import Fit, posterior
from pysuba.inference.training.sample import Labels
from pysuba.model.tasks import called
from pysuba.support.arrays import Array, Named, gathered


@dataclass
class HeldOut:
    """Arrays are by class and entity."""

    labels: Labels
    entities: Array
    families: Array  # which are resampled as one
    calls: Array
    consensus: Named = field(default_factory=dict)  # by method, and a vote
    alone: Named = field(default_factory=dict)  # each source by itself
    own_ranking: Named = field(default_factory=dict)  # the value of each source that has just one, the best highest
    without: Named = field(default_factory=dict)  # the consensus less each source, if asked for
    contributions: Named = field(default_factory=dict)  # each source's naive log-likelihood
    beyond_giants: Array | None = None  # the pairs that touch no giant complex, if there is one
    gold_mix: Array | None = None  # each class's share of all the labels, if some were set aside
    split: str = "random"  # or whole "complexes" or "groups", or the "test" of a second gold standard
    remarks: list[str] = field(default_factory=list)  # on how the entities were chosen

    @classmethod
    def of(cls, db: Engine, evidence: Evidence, tested: Sql) -> "HeldOut":
        """With the labels of the table `tested`, and no predictions yet."""
        labels = Labels.of(db, evidence, tested)
        entities, families = gathered(db.batches(f"select entity, family_number from {tested} order by entity"))
        return cls(labels, entities, families, np.zeros_like(labels.gold))

    def record(self, rows: Array | slice, predictions: dict[str, Named]) -> None:
        """Stores some entities' predictions, which are by field and then by model."""
        for key, models in predictions.items():
            for name, values in models.items():
                shape = *values.shape[:-1], len(self.entities)
                getattr(self, key).setdefault(name, np.zeros(shape))[..., rows] = values

    def at_gold_mix(self, chances: Array) -> tuple[Array, Labels]:
        """The predictions and labels as a run would meet them, since more negatives are set aside than positives."""
        if self.gold_mix is None:
            return chances, self.labels
        shares, weight = self.labels.shares, self.labels.weight
        scale = self.gold_mix / (shares @ weight / weight.sum())
        return posterior(np.log(chances * scale[:, None] + 1e-300)), replace(
            self.labels, weight=weight * (scale @ shares)
        )


def simpler_models(training: TrainingData, features: Features, unfit_for_betas: Container[str]) -> dict[str, Named]:
    """Naive Bayes, a vote and each source alone, for `HeldOut.record`. Only naive Bayes keeps a score's own scale."""
    plain = ranked = training.fit("naive")
    if training.sample and len(training.sample.gold):
        plain, ranked = (
            naive.fit(*on_ranks(training.model, training.sums, training.sample, only=only))
            for only in (unfit_for_betas, None)
        )
    contributions = {name: ranked.contribution(name, features) for name in ranked.sources}
    own_ranking = {}
    for name, source in ranked.sources.items():
        if features[name].keys() <= {LISTED, SCORE}:
            values = features[name].get(SCORE, features[name][LISTED])
            own_ranking[name] = np.nan_to_num(-values if source.keeps_lowest else values, nan=-1e308)
    return {
        "consensus": {"naive": plain.probabilities(features), "vote": _vote(ranked, features, contributions)},
        "alone": {name: posterior(np.log(ranked.prior)[:, None] + added) for name, added in contributions.items()},
        "own_ranking": own_ranking,
        "contributions": contributions,
    }


def _vote(fit: Fit, features: Features, contributions: Named) -> Array:
    """Each source that speaks votes for the class that it favours. The prior, as one more vote, breaks ties."""
    votes = fit.prior[:, None]
    for name, values in contributions.items():
        speaks = (features[name][LISTED] > 0) | (len(values) == 2)  # With two classes, silence is an answer too.
        votes = votes + called(values, None) * (speaks & (np.ptp(values, axis=0) > 0))
    return posterior(np.log(votes))
