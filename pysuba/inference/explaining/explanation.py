"""What each source added to one protein's or pair's probability."""

from dataclasses import dataclass
from typing import NamedTuple

import duckdb
import numpy as np

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.evidence.ids.lookup import find, nearest
from pysuba.evidence.staged import Evidence
from pysuba.evidence.words import words_of
from pysuba.inference.blocks import Features, gather
from pysuba.inference.explaining.intervals import Draws
from pysuba.inference.explaining.verdict import Verdict, verdict
from pysuba.inference.families import family_of
from pysuba.inference.posterior import Fit, posterior
from pysuba.inference.training.sample import Unlabelled
from pysuba.model.tasks import Task
from pysuba.support.arrays import Array, Named

SOFTENING = "softening"  # the name of the last step


class Waterfalls(NamedTuple):
    """The explanations of many entities, which are the last axis. The parts: opening, sources, any softening."""

    subject: Array
    rival: Array
    parts: Array  # by part and class
    log_odds: Array  # by part
    order: Array  # of the parts, with the strongest sources first
    running: Array  # the subject's probability after each step of that order


@dataclass(frozen=True)
class Step:
    source: str
    evidence: str
    citations: list[str]
    contribution: Array  # to each class's log score, less its mean over the classes
    log_odds: float  # its part in the log odds of the subject against its rival
    probability: float  # of the subject, after this step

    @property
    def papers(self) -> str | None:
        return ",".join(self.citations) or None


@dataclass(frozen=True, repr=False)
class Explanation:
    """The steps from the prior to the posterior. The softmax of their summed contributions is the posterior."""

    ids: list[str]
    probabilities: dict[str, float]
    subject: str  # the likeliest category, or "positive" for a pair
    rival: str
    steps: list[Step]
    table: duckdb.DuckDBPyRelation  # the steps, with a column for each class's contribution
    select: str
    title: str
    verdict: Verdict

    @property
    def probability(self) -> float:
        return self.probabilities[self.subject]


def explain(db: Database, name: str, evidence: Evidence, fit: Fit, draws: Draws | None, ids: list[str]) -> Explanation:
    """Also stores the steps as the table `name`."""
    entity, spelled = _entity(db, evidence, ids)
    features = gather(db, evidence, Sql(f"(select {entity}::bigint as entity)"))
    names = list(evidence.sources)
    statements = db.rows(words_of(evidence, Sql(f"entity = {entity}")))
    said = {names[source]: (names[source], words, papers or []) for source, _, words, papers in statements}

    for source, (alike,) in most_alike(fit, features).items():
        if source in said:
            said[source] = source, f"resembles {evidence.categories[alike]} ({said[source][1]})", said[source][2]

    unlabelled = Unlabelled.of(db, fit)(np.array([entity]))
    categories, chances = evidence.categories, fit.probabilities(features, unlabelled)[:, 0]
    subject, rival, parts, log_odds, order, running = (
        each[..., 0] for each in waterfalls(fit, features, evidence.task, unlabelled)
    )
    labels: list[tuple[str, str, list[str]]] = [(source, words, []) for source, words, _ in opening(fit)]
    labels += [said.get(source, (source, "nothing", [])) for source in fit.sources]
    labels.append((SOFTENING, why_softened(fit, features, unlabelled)[0], []))
    steps = [
        Step(*labels[int(part)], parts[part] - parts[part].mean(), log_odds[part], so_far)
        for part, so_far in zip(order, running, strict=True)
        if labels[int(part)][1]
    ]

    columns = dict.fromkeys(("source", "evidence", "papers"), "varchar")
    columns |= dict.fromkeys(("log_odds", "probability", *categories), "double")
    rows = [
        (step.source, step.evidence, step.papers, step.log_odds, step.probability, *step.contribution) for step in steps
    ]
    select = f"select * from {db.put(name, columns, rows)}"
    probabilities = dict(zip(categories, chances.tolist(), strict=True))
    sides = categories[subject], categories[rival]
    title = evidence.task.headline(spelled, probabilities, *sides)
    judged = verdict(fit, draws, evidence.task, features, unlabelled)
    return Explanation(spelled, probabilities, *sides, steps, db.relation(select), select, title, judged)


def waterfalls(fit: Fit, features: Features, task: Task, unlabelled: Array | bool = False) -> Waterfalls:
    logits, first = fit.logits(features, unlabelled), opening(fit)
    chances = posterior(logits)
    each = np.arange(chances.shape[1])
    parts = np.array(
        [np.broadcast_to(values[:, None], chances.shape) for *_, values in first]
        + [fit.contribution(source, features) for source in fit.sources]
    )
    if fit.softens:
        parts = np.append(parts, [logits - parts.sum(axis=0)], axis=0)
    subject, rival = task.subject_and_rival(chances)
    log_odds = parts[:, subject, each] - parts[:, rival, each]
    strength = np.abs(log_odds)
    strength[: len(first)] = np.inf
    strength[len(first) + len(fit.sources) :] = -1
    order = np.argsort(-strength, axis=0, kind="stable")
    running = posterior(np.take_along_axis(parts, order[:, None], 0).cumsum(axis=0).swapaxes(0, 1))
    return Waterfalls(subject, rival, parts, log_odds, order, running[subject, :, each].T)


def opening(fit: Fit) -> list[tuple[str, str, Array]]:
    """The steps that come before any source, as (name, words, contribution)."""
    steps = [("prior", "before any evidence", np.log(fit.prior))]
    return steps + [("baseline", "for typical evidence", fit.intercept)] * bool(fit.intercept.any())


def why_softened(fit: Fit, features: Features, unlabelled: Array) -> list[str]:
    """For each entity. It is empty if nothing was softened."""
    unsure = f"unlabelled, so a {fit.hard_share:.0%} chance of a hard case"
    reasons = [[unsure] if fit.softens_unlabelled and each else [] for each in unlabelled.tolist()]
    for name, factors in fit.factors(features).items():
        for entity in np.flatnonzero(factors.round(2) < 1):
            reasons[entity].append(f"{name} is atypical, so counts {factors[entity]:.0%}")
    chances = fit.chance_outside(features)
    for entity in np.flatnonzero(chances):
        reasons[entity].append(f"{chances[entity]:.0%} likely to be in a location that the categories leave out")
    return list(map("; ".join, reasons))


def most_alike(fit: Fit, features: Features) -> Named:
    """For each source that is a profile, the class whose profiles each entity's most resembles."""
    classes = {}
    for name in (name for name, source in fit.sources.items() if family_of(source).is_profile):
        resemblance = fit.resemblances.get(name)
        likeness = resemblance.shares(features[name]) if resemblance else fit.contribution(name, features)
        classes[name] = likeness.argmax(axis=0)
    return classes


def _entity(db: Database, evidence: Evidence, ids: list[str]) -> tuple[int, list[str]]:
    task = evidence.task
    if len(ids) != len(task.roles):
        raise PysubaError(f"give {task.ids_in_words}.")
    proteins, spelled = zip(*(find(db, evidence.model, id) for id in ids), strict=True)
    if db.rows(render("staging/checks/entity", entity=task.entity_of(proteins))):
        return task.entity_of(proteins), list(spelled)
    partners = f"For the pairs that are: pysuba query TARGET protein --param id={spelled[0]}"
    advice = partners if task.has_edges else nearest(db, ids[0])
    raise PysubaError(f"{' with '.join(spelled)} is not in the universe, so it was not scored. {advice}")
