"""The one pipeline: tables ─▶ features ─▶ statistics ─▶ weights ─▶ posterior. Each stage runs when first needed."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence import Evidence, stage
from pysuba.inference.features import Vocabulary
from pysuba.inference.learning import Lessons, at_stated_prior, choose_method
from pysuba.inference.posterior import score
from pysuba.inference.saved import Weights
from pysuba.model import layout
from pysuba.model.file import Model
from pysuba.support.progress import progress


@dataclass(frozen=True)
class Run:
    evidence: Evidence
    weights: Weights
    threshold: float
    borrowed: bool  # whether the weights were saved by another run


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
        self.staged = kept.evidence if kept else None
        self._numbers = count(1)

    def fresh(self, name: str) -> str:
        """A table name that no earlier result has, so that those stay as they were."""
        return f"{name}_{next(self._numbers)}"

    @property
    def evidence(self) -> Evidence:
        return self.staged or self._stage(None)

    def current(self, method: str | None = None) -> Run:
        """The latest run or, if there is none by this method, a new one on the evidence at hand."""
        if self.latest and method in (None, self.latest.weights.fit.method):
            return self.latest
        with progress("Running"):
            return self._fit(self.evidence, method, self.latest.threshold if self.latest else 0).run

    def run(self, method: str | None, saved: Path | None, threshold: float) -> Scored:
        """Reads the inputs as they are now, fits or takes saved weights, and scores."""
        if not 0 <= threshold <= 1:
            raise PysubaError(f"the threshold is {threshold}. Give a probability between 0 and 1.")
        if not saved:
            return self._fit(self._stage(None, method), method, threshold)
        weights = Weights.decode(saved.read_bytes(), saved)
        if method not in (None, weights.fit.method):
            raise PysubaError(f"{saved} holds {weights.fit.method} weights, so the method cannot be {method}.")
        evidence = self._stage(weights)
        vocabulary = Vocabulary.of(self.db, evidence, weights.fit.method)
        weights, notices = weights.applied(evidence.model, vocabulary)
        return self._score(Run(evidence, weights, threshold, borrowed=True), vocabulary, notices)

    def _fit(self, evidence: Evidence, method: str | None, threshold: float) -> Scored:
        chosen = choose_method(evidence.model, method)
        vocabulary = Vocabulary.of(self.db, evidence, chosen)
        with progress("Fitting"):
            lessons = Lessons.of(self.db, evidence, vocabulary, chosen)
            weights = Weights(at_stated_prior(lessons.fit(chosen), evidence.model), lessons)
        return self._score(Run(evidence, weights, threshold, borrowed=False), vocabulary, [])

    def _score(self, run: Run, vocabulary: Vocabulary, notices: list[str]) -> Scored:
        db, evidence = self.db, run.evidence
        with progress("Scoring"):
            posteriors = score(db, self.fresh("posteriors"), evidence, vocabulary, run.weights.fit)
        proteins = db.create(self.fresh("proteins"), "select * from pysuba.proteins")  # a later run may renumber them
        select = evidence.task.calls(posteriors, proteins, evidence.categories, run.threshold, db.keeps_order)
        calls = db.create(self.fresh("calls"), select, view=True)
        db.create("calls", f"select * from {calls}", view=True)
        self.latest = run
        return Scored(run, calls, [*evidence.notices, *notices, *self._about(run, calls)])

    def _stage(self, weights: Weights | None, method: str | None = None) -> Evidence:
        self.latest = self.staged = None
        model, notices = layout.completed(self.model, self.db)
        if weights:
            model, unused = weights.adapt(model)
            notices += unused
        elif method:
            choose_method(model, method)  # so that a mistake shows before the slow part
        self.staged = stage(self.db, model, learning=not weights)
        self.staged.notices[:0] = notices
        return self.staged

    def _about(self, run: Run, calls: Sql) -> list[str]:
        """The prior, the gold standard and the threshold, in words."""
        model, fit = run.evidence.model, run.weights.fit
        sizes: dict[str | None, int] = dict(self.db.rows(render("staging/checks/sizes")))
        pairs = model.task == "interaction"
        scored = f"Scored {sizes[None]:,} {'pairs' if pairs else 'proteins'} by the {fit.method} method"
        if run.borrowed:
            scored += ", with saved weights"
        elif model.gold:
            scored += f", with {sizes['']:,} labelled: " + listing(
                (f"{name} {sizes[name]:,}" for name in model.members), 20
            )
        shares = [f"{name} {share:.3g}" for name, share in zip(model.members, fit.prior, strict=True)]
        prior = f"{fit.prior[0]:.3g} that a pair is real" if pairs else ", ".join(shares)
        whose = (
            "as stated"
            if model.prior != "gold"
            else "saved with the weights"
            if run.borrowed
            else "the gold standard's"
        )
        about = [f"{scored}.", f"Prior ({whose}): {prior}."]
        if run.threshold:
            [(kept, error)] = self.db.rows(render("inference/expected_error", calls=calls, threshold=run.threshold))
            expected = f", of which the probabilities expect {error:.1%} to be wrong" if kept else ""
            about.append(
                f"At a threshold of {run.threshold:g}, {kept:,} ({kept / sizes[None]:.0%}) are called{expected}."
            )
        return about
