"""What is learned from one set of labels, from which any of its sources can be fitted by either method."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql
from pysuba.errors import PysubaError, listing
from pysuba.evidence import Evidence
from pysuba.evidence.staged import LABELS
from pysuba.inference import calibrated, naive
from pysuba.inference.features import Vocabulary
from pysuba.inference.posterior import Fit
from pysuba.inference.training import Labels, Sample, dealt, sampled
from pysuba.model.file import Method, Model


@dataclass(frozen=True)
class Lessons:
    model: Model
    sums: naive.Sums
    sample: Sample | None  # only the calibrated method needs one

    @classmethod
    def of(
        cls,
        db: Engine,
        evidence: Evidence,
        vocabulary: Vocabulary,
        method: Method,
        labels: Sql = LABELS,
        matrix: Sql | None = None,
        hidden: Sql | None = None,
    ) -> "Lessons":
        """Reads nothing but `labels` and `matrix`, and no label of an entity in `hidden`."""
        matrix, training, sample, folds = matrix or evidence.stored, None, None, 0
        if method == "calibrated":
            folds = calibrated.INNER_FOLDS
            training = db.create("training", dealt(evidence, sampled(labels, vocabulary), folds, seed=0))
            sample = Sample(**vars(Labels.of(db, evidence, training)), features=vocabulary.gather(db, training, matrix))
        sums = naive.Sums.of(
            db.rows(naive.statistics_query(evidence, labels, matrix, hidden, training)), evidence, vocabulary, folds
        )
        return cls(evidence.model, sums, sample)

    def fit(self, method: Method, like: Fit | None = None) -> Fit:
        """The model at the gold standard's prior."""
        if method == "calibrated" and self.sample:
            return calibrated.fit(self.model, self.sums, self.sample, like)
        return naive.fit(self.model, self.sums)

    def without(self, *sources: str) -> "Lessons":
        kept = {name: source for name, source in self.model.sources.items() if name not in sources}
        return replace(self, model=structs.replace(self.model, sources=kept))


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
