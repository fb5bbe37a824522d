"""What is learned from one set of labels, from which any of its sources can be fitted by any method."""

from dataclasses import dataclass, replace
from typing import cast, get_args

import numpy as np
from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.derived import network_of
from pysuba.evidence.staged import LABELS, Evidence
from pysuba.evidence.vocabulary import LISTED
from pysuba.inference.blocks import Features, gather
from pysuba.inference.methods import agreement, calibrated, naive, softening
from pysuba.inference.methods.ranking import on_ranks
from pysuba.inference.posterior import Fit
from pysuba.inference.training.folding import in_folds, influence
from pysuba.inference.training.inferred import infer_labels, sample_of_universe
from pysuba.inference.training.sample import Labels, Sample, sampled
from pysuba.inference.training.statistics import Sums, weighted
from pysuba.model.file import Method, Model
from pysuba.model.source import Source

MOST_FOR_AGREEMENT = 20_000  # entities
FEW_LABELS = 300  # Past this, starting from agreement gains little.
LEAST_UNLABELLED = 200  # Agreement on fewer entities is too rough to start from.


@dataclass(frozen=True)
class TrainingData:
    model: Model
    sums: Sums
    sample: Sample | None  # The naive method needs none. For agreement it is of the universe, and has no labels.
    derived: dict[str, Source]  # the sample's sources that are computed from the others
    agreed: Fit | None = None  # what the calibrated method starts from, where labels are few

    @classmethod
    def of(
        cls,
        db: Engine,
        evidence: Evidence,
        method: Method,
        gold: Sql = LABELS,
        feature_rows: Sql | None = None,
        hidden: Sql | None = None,
        agreed: Fit | None = None,
    ) -> "TrainingData":
        """Reads nothing but `gold` and `feature_rows`, and no label of an entity in `hidden`."""
        table, sample, folds = None, None, 0
        if method == "calibrated":
            folds = calibrated.INNER_FOLDS
            table, _ = in_folds(db, "training", evidence, sampled(gold, evidence), folds, seed=0)
            sample = Sample(
                **vars(Labels.of(db, evidence, table)),
                features=gather(db, evidence, table, feature_rows),
                influence=influence(db, evidence, table),
            )
        sums = Sums.of(db, evidence, weighted(gold, table, rest=folds), folds, feature_rows, hidden)
        return cls(evidence.model, sums, sample, evidence.derived, agreed)

    @classmethod
    def of_universe(cls, db: Engine, evidence: Evidence) -> tuple["TrainingData", Sql]:
        """With every entity in the first class, which is enough to give each measurement its scale."""
        table = sample_of_universe(db, "training", evidence, MOST_FOR_AGREEMENT)
        features = gather(db, evidence, table)
        size = len(next(iter(features.values()))[LISTED])
        sample = Sample(np.zeros((0, size), bool), np.ones(size), np.zeros(size, np.int32), features)
        sums = Sums.of(db, evidence, Sql(f"(select entity, 0 as class, 1e0 as weight, 0 as fold from {table})"))
        return cls(evidence.model, sums, sample, evidence.derived), table

    @classmethod
    def learn(cls, db: Engine, evidence: Evidence, method: Method) -> tuple[Fit, "TrainingData"]:
        """A fit on all the evidence, and what it was learned from."""
        if method != "agreement":
            training = cls.of(db, evidence, method, agreed=start_for(db, evidence) if method == "calibrated" else None)
            unlabelled = _unlabelled(db, evidence) if method == "calibrated" else None
            fit = training.fit(method, unlabelled=unlabelled)
            return replace(fit, inferred_neighbours=evidence.infers_labels), training
        training, table = cls.of_universe(db, evidence)
        fit = training.fit(method)
        sums = Sums.of(db, evidence, infer_labels(db, "inferred_labels", evidence, fit, table))
        parameters = fit.parameters | naive.fit(evidence.model, sums).parameters
        return replace(fit, parameters=parameters, inferred_neighbours=True), replace(training, sums=sums)

    def fit(self, method: Method, *, unlabelled: Features | None = None) -> Fit:
        """The model at the gold standard's prior."""
        if method == "naive" or not self.sample:
            return naive.fit(self.model, self.sums)
        model, sums = on_ranks(self.model, self.sums, self.sample, like=self.agreed)
        if method == "agreement":
            return agreement.fit(model, naive.fit(model, sums), self.sample.features, self.derived)
        return calibrated.fit(model, sums, self.sample, self.derived, agreed=self.agreed, unlabelled=unlabelled)

    def refit(self, fit: Fit) -> calibrated.Refit | None:
        """The problem that a calibrated fit solved."""
        if fit.method != "calibrated" or not self.sample:
            return None
        agreed = self.agreed if fit.started_from_agreement else None
        model, sums = on_ranks(self.model, self.sums, self.sample, like=fit)
        return calibrated.prepare(model, sums, self.sample, self.derived, fit.resemblances, agreed)

    def without(self, *sources: str) -> "TrainingData":
        """As if these sources had never been there. A derived feature goes with the source that it is named after."""
        kept = {name: source for name, source in self.model.sources.items() if name not in sources}
        sample = self.sample
        if sample:
            derived = {
                name: {key: row for key, row in sample.features[name].items() if network_of(one, key) not in sources}
                for name, one in self.derived.items()
            }
            sample = replace(sample, features=sample.features | derived)
        return replace(self, model=structs.replace(self.model, sources=kept), sample=sample)


def needs_agreement(db: Engine, evidence: Evidence, method: Method) -> bool:
    """Whether this method would infer labels: agreement does, and so does the calibrated one when it has too few."""
    if method != "calibrated":
        return method == "agreement"
    if evidence.unlabelled_classes:
        return True
    learned = sum(not source.fixed for source in evidence.model.sources.values())
    if evidence.labelled >= FEW_LABELS or learned < 2 or not (evidence.task.ranking_measures or evidence.named_classes):
        return False
    unlabelled = sample_of_universe(db, "unlabelled", evidence, LEAST_UNLABELLED, unlabelled=True)
    return len(db.rows(f"select entity from {unlabelled}")) == LEAST_UNLABELLED


def start_for(db: Engine, evidence: Evidence) -> Fit | None:
    """Agreement's fit, if the calibrated method is to start from it."""
    if evidence.infers_labels and needs_agreement(db, evidence, "calibrated"):
        return TrainingData.learn(db, evidence, "agreement")[0]
    return None


def _unlabelled(db: Engine, evidence: Evidence) -> Features | None:
    """The features of a sample of the unlabelled entities, if there are sources to check against each other."""
    if not evidence.model.soften or len(evidence.model.sources) < 2:
        return None
    table = sample_of_universe(db, "unlabelled", evidence, softening.MOST_CHECKED, unlabelled=True)
    return gather(db, evidence, table) if db.rows(f"select 1 from {table} limit 1") else None


def labels_for_neighbours(db: Engine, evidence: Evidence) -> Sql:
    """What the sources that need no labels agree on, for those that count their neighbours' labels."""
    fit = TrainingData.of_universe(db, evidence)[0].fit("agreement")
    return Sql(
        f"({render('inference/training/as_neighbours', labels=infer_labels(db, 'first_labels', evidence, fit))})"
    )


def at_stated_prior(fit: Fit, model: Model) -> Fit:
    """Every method keeps the prior as a term of its own, so another prior simply takes its place."""
    stated = model.stated_prior()
    return fit if stated is None else replace(fit, prior=np.array(stated))


def default_method(model: Model) -> Method:
    if model.method or model.gold:
        return model.method or "calibrated"
    return "naive" if all(source.fixed for source in model.sources.values()) else "agreement"


def choose_method(model: Model, asked: str | None) -> Method:
    """The method to fit, once it is clear that the model has all that this needs."""
    if asked is not None and asked not in get_args(Method):
        raise PysubaError(f'there is no method "{asked}". Choose calibrated, naive or agreement.')
    learned = [name for name, source in model.sources.items() if not source.fixed]
    method = cast(Method, asked or default_method(model))
    if method == "agreement" and not learned:
        raise PysubaError(
            "every source's parameters are fixed, so agreement has nothing to learn. Use the naive method."
        )
    if method != "agreement" and not model.gold:
        if learned:
            raise PysubaError(
                f"the model has no [gold], so the {method} method has no labels to learn {listing(learned)} from.\n"
                "Use --method agreement, which needs none, add a [gold], or use --weights."
            )
        if method == "calibrated":
            raise PysubaError("the calibrated method learns from labels. Add a [gold], or use the naive method.")
        if model.stated_prior() is None:
            raise PysubaError('the model has no [gold] to take a prior from. State one, such as prior = "1/600".')
    return method
