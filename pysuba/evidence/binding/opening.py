"""Finds each input's table: a file, a table of the database, or a query."""

import re
from dataclasses import replace
from functools import cached_property
from itertools import count
from pathlib import Path

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql
from pysuba.errors import PysubaError, explained, suggest
from pysuba.io import engines
from pysuba.io.loading import as_described
from pysuba.io.readers import STRICTER_AS_GOLD, Table
from pysuba.model.categories import Categories
from pysuba.model.file import FRAME, Model
from pysuba.model.inputs import Input, ReadOptions


class Opener:
    """Reads each file once, however many inputs name it. Given the model, it stores only the columns that it needs."""

    def __init__(self, db: Engine, categories: Categories, prefix: str, model: Model | None) -> None:
        self._db, self._prefix, self._model = db, prefix, model
        self._locations = tuple(categories.meanings.items())
        self._numbers = count()
        self._read: dict[tuple[str, ReadOptions, bool], Table] = {}  # by origin, options and whether it is whole

    def open(self, what: str, spec: Input, *, every_column: bool = False, roles: tuple[str, ...] = ()) -> Table:
        """`every_column` also stores those that the model does not mention. `roles` help to find the header."""
        if spec.file is not None:
            return self._file(what, spec, every_column, roles)
        if spec.sql:
            query = Sql(f"({spec.sql.strip().rstrip(';')}\n)")
            return Table(query, self.columns(query, f"the sql of {what}"), "sql")
        name = next((name for name in self._tables if name.lower() == str(spec.table).lower()), None)
        name = name or (spec.table if "." in str(spec.table) else None)  # a catalogue's table, on Spark
        if name is None:
            advice = suggest(str(spec.table), self._tables) if self._tables else 'Name its database with data = "…".'
            if not self._tables and self._model and self._model.data:
                advice = f"A kept run lacks the tables of {self._model.data}, so run its model file instead."
            raise PysubaError(f'{what} reads table "{spec.table}", which does not exist. {advice}')
        reference = self._db.table(name)
        table = Table(reference, self.columns(reference, f"the table of {what}"), "table")
        table = as_described(table, self._tables.get(name))
        if self._is_gold(spec) and table.may_be_gold and table.absent == "ignore" and not spec.where:
            raise PysubaError(
                f'{what} reads table "{name}", which was loaded with its predicted and uncertain locations too. '
                "Name the downloaded file instead, which keeps the experimental ones, or pick rows with where."
            )
        return table

    def columns(self, query: Sql, what: str) -> dict[str, str]:
        """The columns of a query that the user wrote a part of."""
        try:
            with explained():
                return self._db.columns(query)
        except PysubaError as error:
            raise PysubaError(f"{what} does not run. {str(error).partition('LINE ')[0].strip()}") from error

    @cached_property
    def _tables(self) -> dict[str, str | None]:
        return self._db.tables()

    def _is_gold(self, spec: Input) -> bool:
        return bool(self._model and any(spec is gold for gold in self._model.golds))

    def _file(self, what: str, spec: Input, every_column: bool, roles: tuple[str, ...]) -> Table:
        if isinstance(spec.file, Path) and spec.file.name == FRAME:
            raise PysubaError(f"{what} was a data frame, which a kept run does not hold. Run its model from Python.")
        if isinstance(spec.file, Path) and not spec.file.exists():
            raise PysubaError(
                f"{what} reads {spec.file}, which does not exist. Paths start at the model file's folder."
            )
        is_gold = self._is_gold(spec)
        options, mentions = replace(spec.read_options, gold=is_gold), None if every_column else self._mentions(spec)
        for is_whole in (True, mentions is None):
            if table := self._read.get((spec.origin, options, is_whole)):
                return table
        expected = (*roles, *(column for column in spec.stated_columns if isinstance(column, str)))
        hinted = replace(options, expected=expected, locations=self._locations, mentions=mentions)
        table = engines.read(self._db, f"{self._prefix}_{next(self._numbers)}", spec.file, hinted)
        for gold in (is_gold,) if table.format in STRICTER_AS_GOLD else (False, True):
            self._read[spec.origin, replace(options, gold=gold), mentions is None] = table
        return table

    def _mentions(self, spec: Input) -> str | None:
        """What the model says of a file's columns, unless it may reach one without naming it."""
        if not (self._model and isinstance(spec.file, Path)):
            return None
        readers = [other for other in self._model.inputs if other.origin == spec.origin]
        said = [word for other in readers for word in (other.where or "", *other.stated_columns)]
        text = " ".join(word if isinstance(word, str) else "#" for word in said).lower()
        is_gold = any(gold.origin == spec.origin for gold in self._model.golds)
        finds_labels = is_gold and any("label" in form.roles for form in self._model.task.gold_forms)
        return None if finds_labels or re.search(r"[#*]|columns", text) else text
