"""What each source added to one protein's or pair's probability."""

from dataclasses import astuple, dataclass
from typing import NamedTuple

import duckdb
import numpy as np

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.evidence import Evidence
from pysuba.evidence.lookup import find, nearest
from pysuba.inference.features import Vocabulary
from pysuba.inference.posterior import Fit, posterior
from pysuba.model.inputs import ENTITY_ROLES
from pysuba.model.kinds.base import Array, Named


class Waterfalls(NamedTuple):
    """The explanations of many entities, which are the last axis. The parts are the opening, and then the sources."""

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
    papers: str | None
    contribution: Array  # to each class's log score, less its mean over the classes
    log_odds: float  # its part in the log odds of the subject against its rival
    probability: float  # of the subject, after this step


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

    @property
    def probability(self) -> float:
        return self.probabilities[self.subject]

    @property
    def title(self) -> str:
        if len(self.ids) == 2:
            return f"{' and '.join(self.ids)} interact with probability {self.probability:.4g}"
        runner_up = f"{self.rival} {self.probabilities[self.rival]:.4g}"
        return f"{self.ids[0]}: {self.subject} {self.probability:.4g}, then {runner_up}"

    def __repr__(self) -> str:
        from pysuba.explore.terminal import waterfall

        return waterfall(self)

    def _repr_html_(self) -> str:
        from pysuba.report.notebook import explanation_html

        return explanation_html(self)


def explain(db: Database, name: str, evidence: Evidence, fit: Fit, ids: list[str]) -> Explanation:
    """Also stores the steps as the table `name`."""
    entity, spelled = _entity(db, evidence, ids)
    features = Vocabulary.of(db, evidence).gather(db, Sql(f"(select {entity}::bigint as entity)"), evidence.stored)
    statements = db.rows(render("inference/statements", words=evidence.words(), entity=entity))
    said = {source: (source, words, papers) for source, words, papers in statements}

    categories, chances = evidence.categories, fit.probabilities(features)[:, 0]
    falls = waterfalls(fit, features, pairs=evidence.model.task == "interaction")
    subject, rival, parts, log_odds, order, running = (values[..., 0] for values in falls)
    labels: list[tuple[str, str, str | None]] = [(source, words, None) for source, words, _ in opening(fit)]
    labels += [said.get(source, (source, "nothing", None)) for source in fit.sources]
    steps = [
        Step(*labels[int(part)], parts[part] - parts[part].mean(), log_odds[part], so_far)
        for part, so_far in zip(order, running, strict=True)
    ]

    columns = dict.fromkeys(("source", "evidence", "papers"), "varchar")
    columns |= dict.fromkeys(("log_odds", "probability", *categories), "double")
    rows = [(*astuple(step)[:3], step.log_odds, step.probability, *step.contribution) for step in steps]
    select = f"select * from {db.put(name, columns, rows)}"
    probabilities = dict(zip(categories, chances.tolist(), strict=True))
    return Explanation(
        spelled, probabilities, categories[subject], categories[rival], steps, db.relation(select), select
    )


def waterfalls(fit: Fit, features: dict[str, Named], *, pairs: bool) -> Waterfalls:
    chances, first = fit.probabilities(features), opening(fit)
    each = np.arange(chances.shape[1])
    parts = np.array(
        [np.broadcast_to(values[:, None], chances.shape) for *_, values in first]
        + [fit.contribution(source, features[source]) for source in fit.sources]
    )
    subject, rival = np.indices(chances.shape)[0] if pairs else np.argsort(-chances, axis=0, kind="stable")[:2]
    log_odds = parts[:, subject, each] - parts[:, rival, each]
    strength = np.abs(log_odds)
    strength[: len(first)] = np.inf
    order = np.argsort(-strength, axis=0, kind="stable")
    running = posterior(np.take_along_axis(parts, order[:, None], 0).cumsum(axis=0).swapaxes(0, 1))
    return Waterfalls(subject, rival, parts, log_odds, order, running[subject, :, each].T)


def opening(fit: Fit) -> list[tuple[str, str, Array]]:
    """The steps that come before any source, as (name, words, contribution)."""
    steps = [("prior", "before any evidence", np.log(fit.prior))]
    return steps + [("baseline", "for typical evidence", fit.intercept)] * bool(fit.intercept.any())


def _entity(db: Database, evidence: Evidence, ids: list[str]) -> tuple[int, list[str]]:
    pairs = evidence.model.task == "interaction"
    if len(ids) != len(ENTITY_ROLES[evidence.model.task]):
        raise PysubaError("give the ids of both proteins of a pair." if pairs else "give one protein's id.")
    proteins, spelled = zip(*(find(db, evidence.model, id) for id in ids), strict=True)
    for (entity,) in db.rows(render("staging/checks/entity", proteins=proteins)):
        return entity, list(spelled)
    partners = f"For the pairs that are: pysuba query TARGET protein --param id={spelled[0]}"
    advice = partners if pairs else nearest(db, evidence.model, ids[0])
    raise PysubaError(f"{' with '.join(spelled)} is not in the universe, so it was not scored. {advice}")
