"""Learning with no labels: each source is fitted on what the sources that are independent of it say."""

from dataclasses import replace

import numpy as np

from pysuba.errors import PysubaError
from pysuba.inference.blocks import Features
from pysuba.inference.families import family_of
from pysuba.inference.families.base import BASELINE
from pysuba.inference.methods import overlap
from pysuba.inference.methods.design import Design, seen_features, weighted_sum
from pysuba.inference.methods.maxent import MaxEnt
from pysuba.inference.posterior import Fit, posterior
from pysuba.model.file import Model
from pysuba.model.source import Source
from pysuba.support.arrays import Array, Named

ROUNDS = 2  # More would let sources that share their mistakes drift into a class of their own.
FACE_VALUE = 2 / 3  # the chance that a call is right, until other sources show otherwise
ANCHOR = 0.05  # the weight of a source's face value among its labels, which stops classes from swapping
OWN_VOICE = 0.25  # how much of a source's own evidence goes into its labels, to tell apart what the others cannot
PAIR_VOTE = 3.0  # how many calls the whole range of a score is worth
SPREAD, TOLERANCE = 0.7, 1e-3  # of each source's fit


def fit(model: Model, base: Fit, features: Features, derived: dict[str, Source]) -> Fit:
    """From a sample of the universe. The naive fit `base` gives the fixed sources, and the scales of measurements."""
    from threadpoolctl import threadpool_limits

    sources = model.sources | derived
    design = Design({name: source for name, source in sources.items() if not source.fixed}, features, base.parameters)
    # What is derived from one source repeats it, so it is learned as a part of that source.
    owners = [
        next((name for name in model.sources if term.comes_from(name, model.sources)), term.source)
        for term in design.terms
    ]
    learners = {
        name: Learner(model, name, sources, features, design.part(np.array(owners) == name))
        for name in dict.fromkeys(owners)
    }
    fixed = {name: source for name, source in model.sources.items() if source.fixed}
    if not learners:
        return base
    if not (fixed or any(learner.has_face_value for learner in learners.values())):
        raise PysubaError(
            "no source names a category, so with no labels nothing says which category is which.\n"
            "Add a predictor or reports of locations, or a [gold] with a few proteins in each category."
        )
    classes = len(model.members)
    settled = sum((base.contribution(name, features) for name in fixed), np.zeros((classes, 1)))
    with threadpool_limits(1):
        consensus = Consensus(np.full(classes, 1 / classes), settled, [each.votes for each in learners.values()])
        for _ in range(ROUNDS):
            learned = [each.learn(*consensus.labels_for(number)) for number, each in enumerate(learners.values())]
            consensus = Consensus(consensus.mix(), settled, learned)
    weights = {name: base.weights[name] if name in fixed else {} for name in model.sources}
    for learner, share in zip(learners.values(), consensus.shares * consensus.caution(), strict=True):
        for name, learned_weights in learner.weights().items():
            weights[name] = weighted_sum([weights.get(name, {}), learned_weights], [1, share])
    return replace(
        base,
        method="agreement",
        prior=consensus.prior,
        sources={name: source for name, source in sources.items() if name in weights},
        weights=weights,
        blend=0,
        seen=seen_features(model.sources, features),
        groups=dict(zip(learners, overlap.groups(consensus.covariance).tolist(), strict=True)),
    )


class Consensus:
    """The sources' contributions, added up so that those which repeat each other count once."""

    def __init__(self, prior: Array, settled: Array, contributions: list[Array]) -> None:
        self.prior, self.contributions = prior, np.array(contributions)
        self.opening = np.log(prior)[:, None] + settled
        # One more entity, of which nothing is said, shows up the copies even if they say the same of every other.
        padded = np.pad(self.contributions, [(0, 0), (0, 0), (0, 1)])
        # At first all agreement is taken for repetition. Starting from the other end, near copies would rule.
        self.chances = np.broadcast_to(prior[:, None], self.contributions.shape[1:])
        for step in range(3):
            self.covariance = overlap.covariance_within_classes(padded, np.column_stack([self.chances, prior]))
            self.correlation = overlap.correlation(self.covariance)
            # A slight correlation says little about which source to prefer, so after the first step it is squared.
            self.repetition = np.maximum(self.covariance, 0) * self.correlation ** min(step, 1)
            self.shares = overlap.shares(self.repetition)
            self.chances = posterior(self._logits(self.shares))

    def mix(self) -> Array:
        """Each class's share of the entities. None is let fall to zero."""
        return np.asarray(0.99 * self.chances.mean(axis=1) + 0.01 / len(self.prior))

    def labels_for(self, source: int) -> tuple[Array, Array]:
        """Soft labels from the sources that do not repeat this one, and how much those say of each entity."""
        others = self._logits(overlap.shares(self.repetition, self.correlation[source] < overlap.REDUNDANT))
        informed = np.abs(posterior(others) - self.prior[:, None]).sum(axis=0) / 2
        own = OWN_VOICE * self.shares[source] * self.contributions[source]
        return posterior(2 * (others + own)), informed  # Labels as vague as the others are would understate a source.

    def caution(self) -> float:
        """The factor that allows for shared mistakes. Inferred labels hide some, so those that show count double."""
        spreads = self.shares * np.sqrt(self.covariance.diagonal())
        doubled = 1 - (1 - self.correlation) ** 2
        return float(self.shares @ self.covariance.diagonal() / (spreads @ doubled @ spreads))

    def _logits(self, shares: Array) -> Array:
        return np.asarray(self.opening + np.tensordot(shares, self.contributions, 1))


class Learner:
    """One source's own logistic regression. It gives the log of how much more likely the evidence makes each class."""

    def __init__(self, model: Model, name: str, sources: dict[str, Source], features: Features, design: Design) -> None:
        family, own, categories = family_of(sources[name]), features[name], list(model.members)
        self.design = design
        self.pattern = self.design.agreement(categories)
        if model.task.ranking_measures:
            support = family.support(own)
            votes, self.has_face_value = np.outer([1, -1], support - support.mean()) * PAIR_VOTE, name in model.sources
        else:
            votes = family.votes(own, categories)
            self.has_face_value = bool(votes.any())
        self.votes = self.has_face_value * votes * np.log((len(categories) - 1) * FACE_VALUE / (1 - FACE_VALUE))
        # The intercept belongs to a source that speaks wherever any of these terms does. Derived ones come last.
        self.widest = name if sources[name].absent == "count" else design.terms[-1].source
        family, own = family_of(sources[self.widest]), features[self.widest]
        self.exposed, self.is_centred = family.exposed(own) > 0, family.is_centred(own)
        self.rows = self.exposed if self.is_centred else slice(None)
        self.solution = np.zeros((len(categories), 1, len(self.design.terms) + 1))

    def learn(self, labels: Array, informed: Array) -> Array:
        """Fits it, and gives its contribution to each entity."""
        targets = (labels * informed + ANCHOR * self.has_face_value * posterior(self.votes))[:, self.rows]
        if targets.sum() > 1e-3:
            targets *= targets.shape[1] / targets.sum()
            offset = np.broadcast_to(np.log(targets.sum(axis=1, keepdims=True) + 0.1), targets.shape)
            solver = MaxEnt(self.design.matrix[:, self.rows], offset, self.pattern, self.design.groups)
            self.solution = solver.solve(targets[:, None], SPREAD, self.solution, TOLERANCE)
        return np.asarray(self.solution[:, 0, :-1] @ self.design.matrix + np.outer(self._intercept, self.exposed))

    def weights(self) -> dict[str, Named]:
        weights = self.design.by_source(self.solution[:, 0, :-1].T)
        weights[self.widest][BASELINE] += self._intercept
        return weights

    @property
    def _intercept(self) -> Array:
        return np.asarray(self.solution[:, 0, -1] * self.is_centred)
