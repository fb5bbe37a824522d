"""The one pipeline: tables ─▶ features ─▶ statistics ─▶ weights ─▶ posterior. Each stage runs when first needed."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.derived import with_derived
from pysuba.evidence.staged import Evidence
from pysuba.evidence.staging import stage
from pysuba.inference.learning import TrainingData, at_stated_prior, choose_method
from pysuba.inference.saved import Weights
from pysuba.inference.scoring import count_coverage, score
from pysuba.model import layout
from pysuba.model.file import Model
from pysuba.support.progress import progress


@dataclass(frozen=True)
class Run:
    evidence: Evidence  # with its derived sources, if the method has a use for them
    weights: Weights
    threshold: float
    weights_file: Path | None  # where the weights came from, if another run saved them
    size: int  # of the universe
    posteriors: Sql | None = None  # the table that scoring made, unless the run is a kept one

    @property
    def borrowed(self) -> bool:
        return self.weights_file is not None


class Scored(NamedTuple):
    run: Run
    calls: Sql
    notices: list[str]


class Pipeline:
    def __init__(self, db: Engine, model: Model, kept: Run | None = None) -> None:
        self.db = db
        self.model = model
        self.kept = kept  # the run that the target holds
        self.latest = kept
        self.staged = kept.evidence.plain if kept else None
        self._with_derived = kept.evidence if kept and kept.evidence.derived else None
        self._numbers = count(1)

    def fresh(self, name: str) -> str:
        """A table name that no earlier result has, so that those stay as they were."""
        return f"{name}_{next(self._numbers)}"

    @property
    def evidence(self) -> Evidence:
        return self.staged or self._stage(None)

    def evidence_for(self, method: str) -> Evidence:
        """The evidence at hand, with its derived sources if this method has a use for them."""
        evidence = self.evidence
        if method == "naive":
            return evidence
        self._with_derived = self._with_derived or with_derived(self.db, evidence)
        return self._with_derived

    def current(self, method: str | None = None) -> Run:
        """The latest run or, if there is none by this method, a new one on the evidence at hand."""
        if self.latest and method in (None, self.latest.weights.fit.method):
            return self.latest
        with progress("Running"):
            return self._fit(method, self.latest.threshold if self.latest else 0).run

    def run(self, method: str | None, saved: Path | None, threshold: float) -> Scored:
        """Reads the inputs as they are now, fits or takes saved weights, and scores."""
        if not 0 <= threshold <= 1:
            raise PysubaError(f"the threshold is {threshold}. Give a probability between 0 and 1.")
        if not saved:
            self._stage(None, method)
            return self._fit(method, threshold)
        weights = Weights.decode(saved.read_bytes(), saved)
        if method not in (None, weights.fit.method):
            raise PysubaError(f"{saved} holds {weights.fit.method} weights, so the method cannot be {method}.")
        self._stage(weights)
        evidence = self.evidence_for(weights.fit.method)
        weights, notices = weights.applied(evidence)
        return self._score(evidence, weights, threshold, saved, notices)

    def _fit(self, method: str | None, threshold: float) -> Scored:
        chosen = choose_method(self.evidence.model, method)
        evidence = self.evidence_for(chosen)
        with progress("Fitting"):
            training = TrainingData.of(self.db, evidence, chosen)
            weights = Weights(at_stated_prior(training.fit(chosen), evidence.model), training)
        return self._score(evidence, weights, threshold, None, [])

    def _score(
        self, evidence: Evidence, weights: Weights, threshold: float, saved: Path | None, notices: list[str]
    ) -> Scored:
        db = self.db
        with progress("Scoring"):
            posteriors = score(db, self.fresh("posteriors"), evidence, weights.fit)
        self.latest = run = Run(
            evidence, weights, threshold, saved, count_coverage(db, evidence, posteriors), posteriors
        )
        calls = db.create(
            self.fresh("calls"), evidence.task.sql.calls(posteriors, evidence.categories, threshold), view=True
        )
        db.create("calls", f"select * from {calls}", view=True)
        return Scored(run, calls, [*evidence.notices, *notices, *self._about(run, calls)])

    def _stage(self, weights: Weights | None, method: str | None = None) -> Evidence:
        self.latest = self.staged = self._with_derived = None
        model, notices = layout.completed(self.model, self.db)
        if weights:
            model, unused = weights.adapt(model)
            notices += unused
        elif method:
            choose_method(model, method)  # so that a mistake shows before the slow part
        self.staged = stage(self.db, model, notices, learning=not weights)
        return self.staged

    def _about(self, run: Run, calls: Sql) -> list[str]:
        """The prior, the gold standard and the threshold, in words."""
        evidence, model, fit = run.evidence, run.evidence.model, run.weights.fit
        scored = f"Scored {run.size:,} {evidence.task.noun}s by the {fit.method} method"
        if run.borrowed:
            scored += ", with saved weights"
        elif model.gold:
            sizes = (f"{name} {evidence.class_sizes.get(name, 0):,}" for name in model.members)
            scored += f", with {evidence.labelled:,} labelled: {listing(sizes, 20)}"
        prior = evidence.task.prior_in_words(dict(zip(model.members, fit.prior, strict=True)))
        unstated = "saved with the weights" if run.borrowed else "the gold standard's"
        about = [f"{scored}.", f"Prior ({unstated if model.prior == 'gold' else 'as stated'}): {prior}."]
        if run.threshold:
            [(kept, error)] = self.db.rows(render("inference/expected_error", calls=calls, threshold=run.threshold))
            expected = f", of which the probabilities expect {error:.1%} to be wrong" if kept else ""
            about.append(f"At a threshold of {run.threshold:g}, {kept:,} ({kept / run.size:.0%}) are called{expected}.")
        return about
