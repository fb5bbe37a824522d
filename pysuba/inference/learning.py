"""What is learned from one set of labels, from which any of its sources can be fitted by either method."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql
from pysuba.errors import PysubaError, listing
from pysuba.evidence.staged import LABELS, Evidence
from pysuba.inference import calibrated, naive
from pysuba.inference.blocks import gather
from pysuba.inference.posterior import Fit
from pysuba.inference.statistics import Sums, weighted
from pysuba.inference.training import Labels, Sample, in_folds, sampled
from pysuba.model.file import Method, Model
from pysuba.model.source import Source


@dataclass(frozen=True)
class TrainingData:
    model: Model
    sums: Sums
    sample: Sample | None  # Only the calibrated method needs one.
    derived: dict[str, Source]  # the sample's sources that are computed from the others

    @classmethod
    def of(
        cls,
        db: Engine,
        evidence: Evidence,
        method: Method,
        gold: Sql = LABELS,
        feature_rows: Sql | None = None,
        hidden: Sql | None = None,
    ) -> "TrainingData":
        """Reads nothing but `gold` and `feature_rows`, and no label of an entity in `hidden`."""
        table, sample, folds = None, None, 0
        if method == "calibrated":
            folds = calibrated.INNER_FOLDS
            table = db.create("training", in_folds(evidence, sampled(gold, evidence), folds, seed=0))
            sample = Sample(**vars(Labels.of(db, evidence, table)), features=gather(db, evidence, table, feature_rows))
        sums = Sums.of(db, evidence, weighted(gold, table, rest=folds), folds, feature_rows, hidden)
        return cls(evidence.model, sums, sample, evidence.derived)

    def fit(self, method: Method) -> Fit:
        """The model at the gold standard's prior."""
        if method == "calibrated" and self.sample:
            return calibrated.fit(self.model, self.sums, self.sample, self.derived)
        return naive.fit(self.model, self.sums)

    def refit(self) -> calibrated.Refit | None:
        """The calibrated method's problem, not yet solved."""
        return calibrated.prepare(self.model, self.sums, self.sample, self.derived) if self.sample else None

    def without(self, *sources: str) -> "TrainingData":
        """As if these sources had never been there. A derived feature goes with the source that it is named after."""
        kept = {name: source for name, source in self.model.sources.items() if name not in sources}
        sample = self.sample
        if sample:
            derived = {
                name: {feature: row for feature, row in sample.features[name].items() if feature not in sources}
                for name in self.derived
            }
            sample = replace(sample, features=sample.features | derived)
        return replace(self, model=structs.replace(self.model, sources=kept), sample=sample)


def at_stated_prior(fit: Fit, model: Model) -> Fit:
    """Both methods keep the prior as a term of its own, so another prior simply takes its place."""
    stated = model.stated_prior()
    return fit if stated is None else replace(fit, prior=np.array(stated))


def choose_method(model: Model, asked: str | None) -> Method:
    """The method to fit, once it is clear that the model has all that this needs."""
    if asked not in (None, "naive", "calibrated"):
        raise PysubaError(f'there is no method "{asked}". Choose calibrated or naive.')
    method = asked or model.method or ("calibrated" if model.gold else "naive")
    if not model.gold:
        if learned := [name for name, source in model.sources.items() if not source.fixed]:
            raise PysubaError(
                f"the model has no [gold], so there are no labels to learn {listing(learned)} from.\n"
                "Add a [gold] (`pysuba init EVIDENCE GOLD` drafts a model), use --weights, or fix the parameters."
            )
        if method == "calibrated":
            raise PysubaError("the calibrated method learns from labels. Add a [gold], or use the naive method.")
        if model.stated_prior() is None:
            raise PysubaError('the model has no [gold] to take a prior from. State one, such as prior = "1/600".')
    return "naive" if method == "naive" else "calibrated"
