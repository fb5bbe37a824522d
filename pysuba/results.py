"""What a study hands back."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import cast

from duckdb import DuckDBPyRelation

from pysuba.engine.base import Engine, Row
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, suggest
from pysuba.inference.explaining import explanation
from pysuba.io import engines
from pysuba.pipeline import Pipeline, Run
from pysuba.support.arguments import public
from pysuba.support.files import check_destination, replacing


@dataclass(frozen=True, repr=False)
class Result:
    """A run's probabilities, and how they came about."""

    method: str
    prior: dict[str, float]
    notices: list[str]
    _db: Engine
    _calls: Sql
    _summary: Sql
    _run: Run
    _inputs: list[Path]
    _pipeline: Pipeline

    @property
    def calls(self) -> DuckDBPyRelation:
        """One row per protein or pair of the universe. On Spark, this is a DataFrame."""
        return cast(DuckDBPyRelation, self._db.relation(f"select * from {self._calls}"))

    @property
    def summary(self) -> DuckDBPyRelation:
        """Each input's rows read, used and left out, and each source's coverage."""
        return cast(DuckDBPyRelation, self._db.relation(f"select * from {self._summary}"))

    @property
    def summary_rows(self) -> list[Row]:
        return self._db.rows(f"select * from {self._summary}")

    @public
    def write(self, path: str | PathLike[str]) -> None:
        """Writes the calls, whole or not at all.

        Args:
            path: A file whose extension names the format. Past a threshold, an .abc has only the pairs that reach it.
                A .graphml also has what each source adds to each pair's log odds.
        """
        engines.check_output(self._db, Path(path), self._inputs)
        select, suffixes = f"select * from {self._calls}", [suffix.lower() for suffix in Path(path).suffixes[-2:]]
        if ".graphml" in suffixes and self._run.evidence.task.has_edges:
            select += f" positional join {self._pipeline.steps(self._run)}"
        elif ".abc" in suffixes and self._run.threshold:
            select += ' where "call"'
        engines.write(self._db, select, Path(path))

    @public
    def save(self, path: str | PathLike[str]) -> None:
        """Writes the weights as JSON, for `run(weights=path)`.

        Args:
            path: The file to write.
        """
        check_destination(Path(path), self._inputs)
        with replacing(Path(path)) as draft:
            draft.write_bytes(self._run.weights.encode())

    def __repr__(self) -> str:
        return "\n".join([*self.notices, repr(self.calls)])

    def _repr_html_(self) -> str:
        from pysuba.report.notebook import result_html

        return result_html(self.notices, self.calls, self.summary)


@dataclass(frozen=True, repr=False)
class Evaluation:
    """Cross-validated measures. Each table is an attribute: `summary`, `categories`, `confusion` and so on."""

    verdict: list[str]
    tables: dict[str, DuckDBPyRelation]
    _names: dict[str, Sql]
    split: str = "random"  # or whole "complexes" or "groups", or the "test" of a second gold standard

    def __getattr__(self, name: str) -> DuckDBPyRelation:
        if name not in vars(self).get("tables", {}):
            raise AttributeError(name)
        return self.tables[name]

    @public
    def select(self, name: str, *, compact: bool = False) -> str:
        """Gives the SQL for one table.

        Args:
            name: The table, such as "summary".
            compact: Whether the summary has each interval beside its measure, as text.
        """
        if name not in self.tables:
            raise PysubaError(f'this evaluation has no table "{name}". {suggest(name, self.tables)}')
        if name == "summary" and compact:
            measures = [column for column in self.summary.columns if f"{column}_low" in self.summary.columns]
            return render("inference/evaluation/compact", summary=self._names[name], measures=measures)
        return f"select * from {self._names[name]}"

    def __repr__(self) -> str:
        return "\n".join([*self.verdict, repr(self.summary)])

    def _repr_html_(self) -> str:
        from pysuba.report.notebook import evaluation_html

        return evaluation_html(self.verdict, self.tables)


class Explanation(explanation.Explanation):
    """What each source added for one protein or pair: its `steps`, and the same as a `table`."""

    def __repr__(self) -> str:
        from pysuba.explore.terminal import waterfall

        return waterfall(self)

    def _repr_html_(self) -> str:
        from pysuba.report.notebook import explanation_html

        return explanation_html(self)
