"""The one pipeline: tables ─▶ features ─▶ statistics ─▶ weights ─▶ posterior. Each stage runs when first needed."""

from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, literal
from pysuba.errors import PysubaError, listing
from pysuba.evidence.derived import with_derived
from pysuba.evidence.scores import require_betas, unfit_for_betas
from pysuba.evidence.staged import Evidence
from pysuba.evidence.staging import stage
from pysuba.inference.explaining.intervals import Draws
from pysuba.inference.explaining.steps import log_odds_by_step
from pysuba.inference.explaining.wording import about_fit
from pysuba.inference.families.beta import MARGIN
from pysuba.inference.families.ranks import RankedScore
from pysuba.inference.learning import (
    TrainingData,
    at_stated_prior,
    choose_method,
    default_method,
    labels_for_neighbours,
    needs_agreement,
)
from pysuba.inference.methods.outside import weights_outside
from pysuba.inference.methods.unseen import neutral_where_unseen
from pysuba.inference.scoring import count_coverage, score
from pysuba.inference.threshold import error_rate_in_words
from pysuba.inference.weights.saved import Weights
from pysuba.inference.weights.scale import check_scales, ranges_of
from pysuba.model import layout
from pysuba.model.file import Method, Model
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
        self._drawn: tuple[Run, Draws | None] | None = None
        self._numbers = count(1)

    def fresh(self, name: str) -> str:
        """A table name that no earlier result has, so that those stay as they were."""
        return f"{name}_{next(self._numbers)}"

    @property
    def evidence(self) -> Evidence:
        return self.staged or self._stage(None)

    def evidence_for(self, method: Method) -> Evidence:
        """The evidence as this method needs it. It is staged again if neighbours must show other labels."""
        evidence = self.evidence
        infers = needs_agreement(self.db, evidence, method)
        if method == "naive" and evidence.model.gold and (empty := evidence.unlabelled_classes):
            raise PysubaError(
                f"the gold standard has no {evidence.task.noun} of the universe in {listing(empty, 10)}.\n"
                "Add some, or use the calibrated method, which learns such a category from the sources' agreement."
            )
        if infers != evidence.infers_labels:
            # A kept run's input files may be gone, and borrowed weights have chosen their sources.
            is_settled = (self.kept and evidence is self.kept.evidence.plain) or (self.latest and self.latest.borrowed)
            if not evidence.model.neighbour_sources:
                self.staged, self._with_derived = replace(evidence, infers_labels=infers), None
            elif method == "agreement" or not is_settled:
                self._stage(None, method, infers=infers)
        if method != "naive":
            return self.with_derived()
        require_betas(unfit_for_betas(self.db, self.evidence, MARGIN), self.evidence.sources)
        return self.evidence

    def with_derived(self) -> Evidence:
        """The evidence at hand, with its derived sources."""
        self._with_derived = self._with_derived or with_derived(self.db, self.evidence)
        return self._with_derived

    def current(self, method: str | None = None) -> Run:
        """The latest run or, if there is none by this method, a new one on the evidence at hand."""
        if self.latest and method in (None, self.latest.weights.fit.method):
            return self.latest
        with progress("Running"):
            return self._fit(method, self.latest.threshold if self.latest else 0).run

    def run(self, method: str | None, saved: Path | None, threshold: float, *, intervals: bool = False) -> Scored:
        """Reads the inputs as they are now, fits or takes saved weights, and scores."""
        if not 0 <= threshold <= 1:
            raise PysubaError(f"the threshold is {threshold}. Give a probability between 0 and 1.")
        if not saved:
            self._stage(None, method)
            return self._fit(method, threshold, intervals=intervals)
        weights = Weights.decode(saved.read_bytes(), saved)
        if method not in (None, weights.fit.method):
            raise PysubaError(f"{saved} holds {weights.fit.method} weights, so the method cannot be {method}.")
        self._stage(weights, infers=weights.fit.inferred_neighbours)
        evidence = self.evidence if weights.fit.method == "naive" else self.with_derived()
        check_scales(self.db, evidence, weights.training, weights.fit.ranges)
        weights, notices = weights.applied(evidence)
        unranked = [name for name, source in weights.fit.sources.items() if not isinstance(source, RankedScore)]
        require_betas(unfit_for_betas(self.db, evidence, margin=0), unranked)
        return self._score(evidence, weights, threshold, saved, notices, intervals=intervals)

    def _fit(self, method: str | None, threshold: float, *, intervals: bool = False) -> Scored:
        chosen = choose_method((self.staged or self._stage(None, method)).model, method)
        evidence = self.evidence_for(chosen)
        with progress("Fitting"):
            fit, training = TrainingData.learn(self.db, evidence, chosen)
            fit = neutral_where_unseen(fit, training.sample, evidence.vocabulary)
            fit = replace(fit, ranges=ranges_of(evidence), outside=weights_outside(self.db, evidence, chosen))
            weights = Weights(at_stated_prior(fit, evidence.model), training)
        return self._score(evidence, weights, threshold, None, [], intervals=intervals)

    def _score(
        self,
        evidence: Evidence,
        weights: Weights,
        threshold: float,
        saved: Path | None,
        notices: list[str],
        *,
        intervals: bool,
    ) -> Scored:
        db = self.db
        draws = self._required_draws(evidence, weights, borrowed=bool(saved)) if intervals else None
        with progress("Scoring"):
            posteriors = score(db, self.fresh("posteriors"), evidence, weights.fit, draws)
        self.latest = run = Run(
            evidence, weights, threshold, saved, count_coverage(db, evidence, posteriors), posteriors
        )
        calls = db.create(
            self.fresh("calls"),
            evidence.task.sql.calls(posteriors, evidence.categories, threshold, intervals),
            view=True,
        )
        db.create("calls", f"select * from {calls}", view=True)
        return Scored(run, calls, [*evidence.notices, *notices, *self._about(run)])

    def draws(self, run: Run) -> Draws | None:
        """What a run's intervals come from. They are drawn once."""
        if not self._drawn or self._drawn[0] is not run:
            self._drawn = run, Draws.of(self.db, run.evidence, run.weights, borrowed=run.borrowed)
        return self._drawn[1]

    def _required_draws(self, evidence: Evidence, weights: Weights, *, borrowed: bool) -> Draws:
        if taken := {"low", "high"} & set(map(str.lower, evidence.categories)):
            raise PysubaError(f"intervals need the column {listing(sorted(taken))}, which is a category. Rename that.")
        with progress("Drawing intervals"):
            if draws := Draws.of(self.db, evidence, weights, borrowed=borrowed):
                return draws
        raise PysubaError(
            "intervals come from refitting, and these naive weights are fixed or saved, so they cannot be refitted.\n"
            "Leave out --intervals, or fit the model on its labels."
        )

    def _stage(self, weights: Weights | None, method: str | None = None, *, infers: bool = False) -> Evidence:
        self.latest = self.staged = self._with_derived = None
        model, notices = layout.completed(self.model, self.db)
        learning = not weights
        if weights:
            model, unused = weights.adapt(model)
            notices += unused
        else:
            if lone := model.at_its_word():
                model = lone
                notices.append(f"With no labels and no other source, {listing(model.sources)} is taken at its word.")
            if method:
                choose_method(model, method)  # A mistake shows here, before the slow part.
            if (method or default_method(model)) == "agreement":
                learning, infers = False, True
        self.staged = stage(self.db, model, notices, learning=learning, infer=labels_for_neighbours if infers else None)
        return self.staged

    def _about(self, run: Run) -> list[str]:
        """The prior and the gold standard, in words."""
        evidence, model, fit = run.evidence, run.evidence.model, run.weights.fit
        scored = f"Scored {run.size:,} {evidence.task.noun}s by the {fit.method} method"
        if run.borrowed:
            scored += ", with saved weights"
        elif model.gold and fit.method != "agreement":
            sizes = (f"{name} {evidence.class_sizes.get(name, 0):,}" for name in model.members)
            scored += f", with {evidence.labelled:,} labelled: {listing(sizes, 20)}"
        prior = evidence.task.prior_in_words(dict(zip(model.members, fit.prior, strict=True)))
        stated = "uniform" if model.prior == "uniform" else "as stated"
        unstated = (
            "saved with the weights"
            if run.borrowed
            else "estimated"
            if fit.method == "agreement"
            else "the gold standard's"
        )
        return [
            f"{scored}.",
            f"Prior ({unstated if model.prior == 'gold' else stated}): {prior}.",
            *about_fit(fit),
        ]

    def steps(self, run: Run) -> Sql:
        """A table of what each step adds to each of a run's calls."""
        if not self.staged or self.staged.vocabulary is not run.evidence.plain.vocabulary:
            raise PysubaError("the evidence has been read again since that run. Write the latest run's result.")
        with progress("Explaining"):
            return log_odds_by_step(self.db, "steps", run.evidence, run.weights.fit)

    def about_threshold(self, run: Run, calls: Sql) -> str:
        """This cross-validates, so it is asked for only where it is shown."""
        [(kept,)] = self.db.rows(f"select count(*) from {calls} where probability >= {literal(run.threshold)}")
        method = run.weights.fit.method
        errors = error_rate_in_words(self.db, run.evidence, method, run.threshold, borrowed=run.borrowed)
        return f"At a threshold of {run.threshold:g}, {kept:,} ({kept / run.size:.0%}) are called. {errors}"
