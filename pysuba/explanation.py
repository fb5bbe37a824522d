"""What each source added to one protein's or pair's probability."""

from dataclasses import astuple, dataclass

import duckdb
import numpy as np

from pysuba.database import Database
from pysuba.errors import PysubaError
from pysuba.evidence import Evidence
from pysuba.inference.features import Vocabulary
from pysuba.inference.posterior import Fit, posterior
from pysuba.inputs import ENTITY_ROLES
from pysuba.kinds.base import Array
from pysuba.templates import Sql, render, rows_of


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
        from pysuba.terminal import waterfall

        return waterfall(self)

    def _repr_html_(self) -> str:
        from pysuba.report.notebook import explanation_html

        return explanation_html(self)


def explain(db: Database, name: str, evidence: Evidence, fit: Fit, ids: list[str]) -> Explanation:
    """Also stores the steps as the table `name`."""
    entity, spelled = _entity(db, evidence, ids)
    features = Vocabulary.of(db, evidence).gather(db, Sql(f"(select {entity}::bigint as entity)"), evidence.stored)
    statements = db.rows(render("model/statements", words=evidence.words(), entity=entity))
    said = {source: (words, papers) for source, words, papers in statements}

    categories, chances = evidence.categories, fit.probabilities(features)[:, 0]
    subject, rival = np.argsort(-chances, kind="stable")[:2] if evidence.model.task == "location" else (0, 1)
    added = {source: fit.contribution(source, features[source])[:, 0] for source in fit.sources}
    strongest_first = sorted(added, key=lambda source: -abs(added[source][subject] - added[source][rival]))
    parts: list[tuple[str, tuple[str, str | None], Array]]
    parts = [(source, (words, None), values) for source, words, values in opening(fit)]
    parts += [(source, said.get(source, ("nothing", None)), added[source]) for source in strongest_first]
    running = posterior(np.cumsum([values for *_, values in parts], axis=0).T)[subject]
    steps = [
        Step(source, words, papers, values - values.mean(), values[subject] - values[rival], so_far)
        for (source, (words, papers), values), so_far in zip(parts, running, strict=True)
    ]

    columns = dict.fromkeys(("source", "evidence", "papers"), "varchar")
    columns |= dict.fromkeys(("log_odds", "probability", *categories), "double")
    rows = [(*astuple(step)[:3], step.log_odds, step.probability, *step.contribution) for step in steps]
    select = f"select * from {db.put(name, columns, rows)}"
    probabilities = dict(zip(categories, chances.tolist(), strict=True))
    return Explanation(
        spelled, probabilities, categories[subject], categories[rival], steps, db.relation(select), select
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


def _entity(db: Database, evidence: Evidence, ids: list[str]) -> tuple[int, list[str]]:
    pairs = evidence.model.task == "interaction"
    if len(ids) != len(ENTITY_ROLES[evidence.model.task]):
        raise PysubaError("give the ids of both proteins of a pair." if pairs else "give one protein's id.")
    proteins, spelled = zip(*(find(db, evidence, id) for id in ids), strict=True)
    for (entity,) in db.rows(render("checks/entity", proteins=proteins)):
        return entity, list(spelled)
    partners = f"For the pairs that are: pysuba query TARGET protein --param id={spelled[0]}"
    advice = partners if pairs else _nearest(db, evidence, ids[0])
    raise PysubaError(f"{' with '.join(spelled)} is not in the universe, so it was not scored. {advice}")


def _nearest(db: Database, evidence: Evidence, id: str) -> str:
    nearest = db.rows(render("checks/nearest", task=evidence.model.task, id=str(id)))
    return f"Did you mean {' or '.join(near for (near,) in nearest)}?"
