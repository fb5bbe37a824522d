"""The numbers that the report and its charts show, each asked of the study once."""

from collections import Counter, defaultdict
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from duckdb import DuckDBPyRelation

from pysuba.engine.database import Database
from pysuba.errors import PysubaError, explained
from pysuba.explore.bench import Workbench
from pysuba.explore.published import feature_names
from pysuba.inference.explaining.explanation import Explanation
from pysuba.inference.explaining.intervals import Draws
from pysuba.inference.families.ranks import RankedScore
from pysuba.pipeline import Run
from pysuba.report.profiles import CONFIDENT, Profiles, read_profiles
from pysuba.support.arrays import Array
from pysuba.support.files import bundled

Records = list[dict[str, Any]]
CONSENSUS = {
    "calibrated": "Calibrated consensus",
    "agreement": "Consensus by agreement",
    "naive": "Naive Bayes",
    "vote": "Majority vote",
}


class Study(Protocol):
    """What the report asks of a study, which sits in a higher layer."""

    notices: list[str]

    @property
    def db(self) -> Database: ...
    @property
    def workbench(self) -> Workbench: ...
    @property
    def inputs(self) -> list[Path]: ...
    def checksums(self) -> dict[str, str]: ...
    def latest(self, method: str | None) -> Run: ...
    def evaluate(self, folds: int, *, ablate: bool, method: str | None) -> Any: ...
    def explain(self, id: str, other: str | None = None, *, method: str | None) -> Explanation: ...


def records(relation: DuckDBPyRelation) -> Records:
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def template(name: str) -> Path:
    """One of the report's own queries, for `Findings.query`."""
    return bundled("sql") / "report" / f"{name}.sql"


class Findings:
    """The study's latest run, and its cross-validation."""

    def __init__(self, study: Study, method: str | None, folds: int) -> None:
        self.study, self.folds = study, folds
        self.run = study.latest(method)
        self.fit, self.model = self.run.weights.fit, self.run.evidence.model
        self.categories = self.run.evidence.categories
        self.task = self.model.task
        self.noun = f"{self.task.noun}s"
        self.has_labels = self.run.evidence.labelled > 0
        self.prior = dict(zip(self.categories, self.fit.prior.tolist(), strict=True))
        self._profiles: dict[str, Profiles] = {}
        self.verdict: list[str] = []
        self.split: str | None = None  # how the evaluation made its folds
        self._evaluation: dict[str, Records] = {}

    @explained()
    def query(self, name: str | Path, **parameters: Any) -> Records:
        """The rows are read at once, so they need none of the storing that `Study.query` does."""
        return records(self.study.db.relation(self.study.workbench.prepare_query(name, parameters)))

    @property
    def _consensus_rows(self) -> int:
        """Agreement is evaluated only where it is the run's method."""
        return len(CONSENSUS) - (self.fit.method != "agreement")

    def evaluated(self, table: str) -> Records:
        """A table of the evaluation. The slow ablation is run only once it is asked for."""
        if table not in self._evaluation:
            evaluation = self.study.evaluate(self.folds, ablate=table == "ablation", method=self.fit.method)
            wanted = evaluation.tables.keys() - {"folds", "predictions"}
            self._evaluation = {"redundancy": []} | {name: records(evaluation.tables[name]) for name in wanted}
            self.verdict, self.split = evaluation.verdict, evaluation.split
        if not self._evaluation.get(table):
            raise PysubaError(f"this model's evaluation has no {table.replace('_', ' ')} to chart.")
        return self._evaluation[table]

    @property
    def consensus(self) -> dict[str, dict[str, Any]]:
        """The measures of each way to combine the sources."""
        return {row["model"]: row for row in self.evaluated("summary")[: self._consensus_rows]}

    @property
    def alone(self) -> Records:
        """The measures of each source by itself, the best first."""
        return sorted(self.evaluated("summary")[self._consensus_rows :], key=lambda row: -row[self.task.skill])

    @cached_property
    def sizes(self) -> dict[str, Any]:
        """How many entries were scored, labelled (in all, and by category), silent, likely and confident."""
        sizes = self.run.evidence.class_sizes
        by_category = {name: sizes.get(name, 0) for name in self.categories}
        [tally] = self.query(template("tally"), confident=CONFIDENT)
        return {"scored": self.run.size, "labelled": self.run.evidence.labelled, "by_category": by_category, **tally}

    @property
    def origin(self) -> str:
        """Where the probabilities come from, as a figure says it."""
        count = len(self.model.sources)
        return f"{CONSENSUS[self.fit.method]}, from {count:,} source{'s' * (count != 1)}"

    @property
    def draws(self) -> Draws | None:
        """What the intervals are made from."""
        return self.study.workbench.draws(self.run)

    @cached_property
    def compartments(self) -> Records:
        return self.query("compartments") if self.task.several_classes else []

    @cached_property
    def flows(self) -> dict[str, Counter[tuple[str, str]]]:
        """For each source, the sum of each feature over each gold category."""
        flows: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
        for row in self.query(template("flows")):
            flows[row["source"]][row["feature"], row["category"]] = row["weight"]
        return flows

    def frequencies(self, source: str) -> dict[str, Array]:
        """What the naive model expects of each of a source's features, by category. A profile has no such thing."""
        parameters = self.fit.parameters.get(source, {})
        if means := {name.removeprefix("alpha of "): each for name, each in parameters.items() if "alpha of " in name}:
            return {name: alpha / (alpha + parameters[f"beta of {name}"]) for name, alpha in means.items()}
        return {name: parameters[name] for name in self._feature_names[source] if name in parameters}

    def is_score(self, source: str) -> bool:
        """Whether it gives one number, to which Betas are fitted."""
        return "alpha" in self.fit.parameters.get(source, {})

    def is_ranked(self, source: str) -> bool:
        """Whether the model sees the ranks of its score, and not the score."""
        return isinstance(self.fit.sources.get(source), RankedScore)

    @cached_property
    def profiled(self) -> list[str]:
        """The sources that give each protein a profile of measurements."""
        gaussian = [name for name, source in self.model.sources.items() if source.family == "gaussian"]
        return gaussian if self.task.several_classes else []

    def profiles(self, source: str) -> Profiles:
        if source not in self.profiled:
            raise PysubaError(f'source "{source}" gives no profile of each protein.')
        if source not in self._profiles:
            self._profiles[source] = read_profiles(self.study.workbench, self.run.evidence, source)
        return self._profiles[source]

    @cached_property
    def _feature_names(self) -> dict[str, list[str]]:
        return feature_names(self.run.evidence)
