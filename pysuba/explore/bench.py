"""Runs users' SQL and templates, first making those of the run's tables that they read."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from duckdb import Statement, StatementType

from pysuba.engine.connection import Params
from pysuba.engine.database import Database
from pysuba.engine.retry import within_memory
from pysuba.errors import PysubaError, explained, listing
from pysuba.explore import answers, kept, published
from pysuba.explore.catalogue import Query, catalogue
from pysuba.inference.explaining.intervals import Draws
from pysuba.io import macros
from pysuba.model.tasks import Task
from pysuba.pipeline import Pipeline, Run
from pysuba.support.progress import progress


class Workbench:
    def __init__(self, db: Database, pipeline: Pipeline, notices: list[str], *, has_model: bool) -> None:
        self.db, self._pipeline, self.notices, self._has_model = db, pipeline, notices, has_model
        self._made_from: dict[str, object] = {}  # the evidence or the run that each table was last made from
        self._frames: set[str] = set()  # the names that users have given to data frames
        if run := pipeline.kept:
            self._made_from = dict.fromkeys([*published.TABLES, "macros"], run.evidence.plain)
            self._made_from |= dict.fromkeys(published.OF_FIT, run)

    @explained()
    @progress("Running the SQL")
    def prepare(self, text: str, dialect: str = "duckdb", params: object = None) -> str | None:
        """Runs the statements up to a final query, and gives SQL for the rows of the last, if it has any."""
        if dialect not in ("duckdb", "mysql"):
            raise PysubaError(f'there is no dialect "{dialect}". Choose duckdb or mysql.')
        self.publish(*published.tables_in(self.db, text, dialect, filter(self._is_stale, published.TABLES)))
        if self._is_stale("macros") and any(macro in text.lower() for macro in macros.MACROS):
            self._create_macros()
        if dialect == "mysql" and params is not None:
            raise PysubaError("params go with DuckDB's dialect. In MySQL's, give the values as a data frame.")
        if dialect == "mysql":
            from pysuba.explore.mysql import translate

            text = "\n;\n".join(translate(self.db, text))
        statements = self.db.connection.extract_statements(text)
        if not statements:
            raise PysubaError("there is no statement to run.")
        *earlier, (last, values) = zip(statements, _shared_out(params, statements), strict=True)
        for statement, its_values in earlier:
            self.db.execute(statement.query, its_values)
        if last.type != StatementType.SELECT:
            return answers.of_statement(self.db, self._pipeline.fresh("answer"), last.query, values)
        return answers.of_query(self.db, self._pipeline.fresh("bound"), last.query, values) if values else last.query

    @explained()
    @progress("Running the query")
    def prepare_query(self, name: str | Path | None, parameters: dict[str, Any]) -> str:
        """Makes the tables that a query reads, and gives its SQL. With no name, the query lists the catalogue."""
        if name is None:
            rows = [(query.name, query.purpose, query.usage) for query in catalogue(self._task)]
            return (
                f"from {self.db.put('catalogue', dict.fromkeys(('query', 'purpose', 'parameters'), 'varchar'), rows)}"
            )
        query = Query.named(name, self._task)
        text = self._rendered(query, parameters, for_others=False)
        self.publish(*query.needs(parameters).intersection(published.TABLES))
        return self.prepare(text) or "select 'done' as status"

    @explained()
    def shown(self, name: str | Path, parameters: dict[str, Any]) -> str:
        """A query's SQL for another client."""
        return self._rendered(Query.named(name, self._task), parameters, for_others=True)

    @contextmanager
    def given(self, frames: dict[str, Any]) -> Iterator[None]:
        """Makes each data frame a table. One that hides another table does so only within this."""
        for name, frame in frames.items():
            if isinstance(frame, str | int | float | list | tuple | None):
                raise PysubaError(
                    f'{name} is not a data frame. To bind ${name} to a value, give params={{"{name}": …}}.'
                )
        taken = {*published.TABLES, *map(str.lower, self.db.tables())} if frames else set()
        self._frames.update(map(str.lower, frames))
        try:
            for name, frame in frames.items():
                self.db.connection.register(name, frame)
            yield
        finally:
            for name in frames:
                if name.lower() in taken:
                    self.db.connection.unregister(name)

    def stored_answer(self, select: str) -> str:
        """A query for the same rows, that neither a later run nor another data frame of the same name can change."""
        changeable = "|".join(map(re.escape, ("pysuba", *published.TABLES, *self._frames)))
        may_change = re.search(rf"\b({changeable})\b", select, re.IGNORECASE)
        return answers.of_query(self.db, self._pipeline.fresh("answer"), select) if may_change else select

    def publish(self, *names: str) -> None:
        for name in filter(self._is_stale, sorted(names, key=lambda name: name not in published.OF_FIT)):
            if name in published.OF_FIT:
                self._made_from[name] = run = self._pipeline.current()
                published.publish_fit(self.db, name, run)
            else:
                if name == "summary":
                    self._pipeline.current()
                self._made_from[name] = evidence = self._pipeline.evidence
                published.publish_evidence(self.db, name, evidence)

    def draws(self, run: Run) -> Draws | None:
        """What a run's intervals come from, which explanations and the report share."""
        return self._pipeline.draws(run)

    def keep(self, path: Path, checksums: dict[str, str], further: dict[str, str]) -> list[str]:
        """Keeps the latest run in a file, with `further` tables and their comments. Gives notices."""
        run = self._pipeline.current()
        self.publish(*published.TABLES)
        return within_memory(self.db, lambda: kept.keep(self.db, path, run, checksums, further))

    @property
    def query_names(self) -> list[str]:
        return [query.name for query in catalogue(self._task)]

    @property
    def _task(self) -> Task:
        run = self._pipeline.latest
        return (run.evidence.model if run else self._pipeline.model).task

    def _is_stale(self, name: str) -> bool:
        current = self._pipeline.latest if name in published.OF_FIT else self._pipeline.staged
        return current is None or self._made_from.get(name) is not current

    def _create_macros(self) -> None:
        pipeline = self._pipeline
        staged = pipeline.evidence if self._has_model else pipeline.staged
        macros.create_macros(
            self.db, "memory.pysuba", staged.places if staged else macros.places_of(self.db, pipeline.model.members)
        )
        self._made_from["macros"] = staged

    def _rendered(self, query: Query, parameters: dict[str, Any], *, for_others: bool) -> str:
        evidence = self._pipeline.evidence if query.needs(parameters) else None
        return query.sql(self.db, evidence, parameters, self.notices, for_others=for_others)


def _shared_out(params: object, statements: list[Statement]) -> list[Params]:
    """Each statement's values. A list fills the ? marks in order, and a dictionary fills each $name."""
    wanted = [statement.named_parameters for statement in statements]
    if isinstance(params, Mapping):
        given = {str(name).lower(): value for name, value in params.items()}
        if unmatched := given.keys() ^ {name.lower() for names in wanted for name in names}:
            raise PysubaError(
                f"params and the SQL must have the same names, but only one has {listing(sorted(unmatched))}."
            )
        return [{name: given[name.lower()] for name in names} for names in wanted]
    if not isinstance(params, list | tuple | None):
        raise PysubaError(f"params is a {type(params).__name__}. Give a list for ?, or a dictionary for $name.")
    values = list(params or ())
    if len(values) != (needed := sum(map(len, wanted))):
        raise PysubaError(f"the SQL has {needed} parameters, such as ? or $name, and params has {len(values)} values.")
    return [[values.pop(0) for _ in names] for names in wanted]
