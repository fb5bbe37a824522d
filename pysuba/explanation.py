"""What each source added to one protein's or pair's probability."""

from dataclasses import dataclass

import duckdb
import numpy as np

from pysuba.database import Database
from pysuba.errors import PysubaError
from pysuba.evidence import Evidence
from pysuba.evidence.staged import MATRIX
from pysuba.inference.features import Vocabulary
from pysuba.inference.posterior import Fit, posterior
from pysuba.inputs import ENTITY_ROLES
from pysuba.kinds.base import Array
from pysuba.templates import Sql, macros, render, rows_of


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
        return f"{self.ids[0]}: {self.subject} {self.probability:.4g}, then {self.rival} {self.probabilities[self.rival]:.4g}"

    def __repr__(self) -> str:
        from pysuba.terminal import waterfall

        return waterfall(self)

    def _repr_html_(self) -> str:
        from pysuba.report.notebook import explanation_html

        return explanation_html(self)


def explain(db: Database, name: str, evidence: Evidence, fit: Fit, ids: list[str]) -> Explanation:
    """Also stores the steps as the table `name`."""
    task, categories = evidence.model.task, evidence.categories
    if len(ids) != len(ENTITY_ROLES[task]):
        raise PysubaError(
            "give one protein's id." if task == "location" else "give the ids of both proteins of a pair."
        )
    proteins, spelled = zip(*(find(db, evidence, id) for id in ids), strict=True)
    found = db.rows(render("checks/entity", proteins=proteins))
    if not found:
        nearest = f" {_nearest(db, evidence, ids[0])}" if task == "location" else ""
        raise PysubaError(
            f"{' and '.join(spelled)} is not {'' if nearest else 'a pair '}in the universe, so it was not scored.{nearest}"
        )
    [(entity,)] = found
    features = Vocabulary.of(db, evidence).gather(db, Sql(f"(select {entity}::bigint as entity)"), MATRIX)
    said = db.rows(
        f"select source, words, papers from {macros('macros').stacked(evidence.words())} where entity = {entity}"
    )
    words = {list(evidence.sources)[number]: rest for number, *rest in said}

    chances = fit.probabilities(features)[:, 0]
    subject, rival = np.argsort(-chances, kind="stable")[:2] if task == "location" else (0, 1)
    parts = [
        (name, *words.get(name, ("nothing", None)), fit.contribution(name, features[name])[:, 0])
        for name in fit.sources
    ]
    parts.sort(key=lambda part: -abs(part[3][subject] - part[3][rival]))
    parts[:0] = [(name, words, None, values) for name, words, values in opening(fit)]
    running = posterior(np.cumsum([part[3] for part in parts], axis=0).T)[subject]
    steps = [
        Step(source, words, papers, values - values.mean(), values[subject] - values[rival], so_far)
        for (source, words, papers, values), so_far in zip(parts, running, strict=True)
    ]
    columns = dict.fromkeys(("source", "evidence", "papers"), "varchar") | dict.fromkeys(
        ("log_odds", "probability", *categories), "double"
    )
    rows = [
        (step.source, step.evidence, step.papers, step.log_odds, step.probability, *step.contribution) for step in steps
    ]
    select = f"select * from {db.put(name, columns, rows)}"
    return Explanation(
        list(spelled),
        dict(zip(categories, chances.tolist(), strict=True)),
        categories[subject],
        categories[rival],
        steps,
        db.relation(select),
        select,
    )


def opening(fit: Fit) -> list[tuple[str, str, Array]]:
    """The steps that come before any source, as (name, words, contribution)."""
    steps = [("prior", "before any evidence", np.log(fit.prior))]
    return steps + [("baseline", "for typical evidence", fit.intercept)] * bool(fit.intercept.any())


def find(db: Database, evidence: Evidence, id: str) -> tuple[int, str]:
    """A protein's number, and its id as the universe spells it."""
    given = Sql(f"({rows_of({'id': 'varchar'}, [[str(id)]])})")
    for _, protein, spelled in db.rows(render("checks/find", ids=given, merge=evidence.model.isoforms == "merge")):
        return protein, spelled
    raise PysubaError(f'no input has the id "{id}". {_nearest(db, evidence, id)}')


def _nearest(db: Database, evidence: Evidence, id: str) -> str:
    return f"Did you mean {' or '.join(near for (near,) in db.rows(render('checks/nearest', task=evidence.model.task, id=str(id))))}?"
