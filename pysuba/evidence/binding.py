"""Finds each input's table, and the column that plays each role."""

import json
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, explained, listing, suggest
from pysuba.io import engines
from pysuba.io.readers import Table
from pysuba.model.categories import Categories
from pysuba.model.file import FRAME, Model
from pysuba.model.inputs import COMPLEXES, Form, Input, ReadOptions
from pysuba.model.roles import ROLES, find_column, spelling, unnumbered

DESCRIBED = "loaded by pysuba: "  # a table's comment, before what its file's format said of its columns
LABEL_WORDS = {
    "positive": ["1", "1.0", "+1", "+", "true", "t", "yes", "y", "positive", "pos", "tp"],
    "negative": ["0", "0.0", "-1", "-1.0", "false", "f", "no", "n", "negative", "neg", "fp"],
}


@dataclass(eq=False)
class Bound:
    """An input, ready for sql/staging/rows.sql."""

    number: int
    what: str
    origin: str
    table: Table
    form: Form
    roles: dict[str, str]
    condition: Sql | None = None
    excluded: list[int | str] = field(default_factory=list)
    members: list[str] | None = None  # of the location column, if that is a SET
    whole: Table | None = None  # all its rows, if `table` has only those that could matter
    riders: dict[str, "Bound"] = field(default_factory=dict)  # sources that are columns of these rows, by role

    @property
    def wanted(self) -> tuple[str, ...]:
        return (*self.form.required, *self.form.optional, *self.riders)

    @property
    def ids(self) -> list[str]:
        return [role for role in self.wanted if role in ("id", "a", "b")]

    @property
    def is_filtered(self) -> bool:
        return bool(self.condition or self.excluded)

    @property
    def packed_papers(self) -> str | None:
        """The column of papers, if a cell of it could list several."""
        column = self.roles.get("paper")
        return column if column and self.table.columns[column] == "VARCHAR" and not self.table.roles else None

    @property
    def rows(self) -> Sql:
        return self.only(*self.wanted)

    def lies_within(self, other: "Bound") -> bool:
        """Whether its rows are all or some of the other's, and name the same entities."""
        same_ids = [self.roles[role] for role in self.ids] == [other.roles[role] for role in other.ids]
        return self.table.sql == other.table.sql and same_ids and (not other.is_filtered or self.is_filtered_as(other))

    def is_filtered_as(self, other: "Bound") -> bool:
        filters = [(one.condition, one.excluded, one.excluded and one.roles["paper"]) for one in (self, other)]
        return filters[0] == filters[1]

    def only(self, *roles: str) -> Sql:
        """Its rows with just these roles. An engine would otherwise parse the others, in case they raise an error."""
        return Sql(f"({render('staging/rows', input=self, roles=roles, label_words=LABEL_WORDS)})")


class Binder:
    """Reads each file once, however many inputs name it. Given the model, it stores only the columns that it needs."""

    def __init__(self, db: Engine, categories: Categories, prefix: str = "file", model: Model | None = None) -> None:
        self._model = model
        self._prefix = prefix
        self._db = db
        self._locations = tuple(categories.meanings.items())
        self._read: dict[tuple[str, ReadOptions], Table] = {}
        self.bound: list[Bound] = []

    def bind(self, what: str, spec: Input, forms: list[Form]) -> Bound:
        table = self.table(what, spec)
        form, roles = self._roles(what, spec, table, forms)
        bound = Bound(len(self.bound), what, spec.origin, table, form, roles)
        if spec.exclude_papers:
            bound.excluded = list(dict.fromkeys(spec.exclude_papers))
            roles["paper"] = (
                roles.get("paper") or _column("paper", what, spec, table) or _missing(what, ["paper"], table)
            )
        if spec.where:
            from pysuba.evidence.conditions import condition

            bound.condition = condition(spec.where, table, what)
            self._columns(Sql(f"(select 1 from {table.sql} where {bound.condition})"), f"the where of {what}")
        if form == COMPLEXES and table.columns[roles["id"]] == "VARCHAR":
            bound.table = replace(table, sql=Sql(f"({render('staging/members', table=table, id=roles['id'])})"))
        if "location" in roles and "location" not in spec.columns:
            self._refuse_further_locations(bound)
        if "location" in roles and "INT" in table.columns[roles["location"]]:
            bound.members = self._members(what, spec, roles["location"])
        self.bound.append(bound)
        return bound

    def table(self, what: str, spec: Input) -> Table:
        if spec.file is not None:
            return self._file(what, spec)
        if spec.sql:
            query = Sql(f"({spec.sql.strip().rstrip(';')}\n)")
            return Table(query, self._columns(query, f"the sql of {what}"), "sql")
        name = next((name for name in self._tables if name.lower() == str(spec.table).lower()), None)
        name = name or (spec.table if "." in str(spec.table) else None)  # a catalogue's table, on Spark
        if name is None:
            advice = suggest(str(spec.table), self._tables) if self._tables else 'Name its database with data = "…".'
            if not self._tables and self._model and self._model.data:
                advice = f"A kept run lacks the tables of {self._model.data}, so run its model file instead."
            raise PysubaError(f'{what} reads table "{spec.table}", which does not exist. {advice}')
        reference = self._db.table(name)
        table = Table(reference, self._columns(reference, f"the table of {what}"), "table")
        if described := re.match(DESCRIBED + r"(\{.*\})", self._tables.get(name) or ""):
            return replace(table, **json.loads(described[1]))
        return table

    @cached_property
    def _tables(self) -> dict[str, str | None]:
        return self._db.tables()

    @cached_property
    def _sets(self) -> list[tuple[str, str, list[str]]]:
        return self._db.sets()

    def _file(self, what: str, spec: Input) -> Table:
        if isinstance(spec.file, Path) and spec.file.name == FRAME:
            raise PysubaError(f"{what} was a data frame, which a kept run does not hold. Run its model from Python.")
        if isinstance(spec.file, Path) and not spec.file.exists():
            raise PysubaError(
                f"{what} reads {spec.file}, which does not exist. Paths start at the model file's folder."
            )
        options = spec.read_options
        key = spec.origin, options
        if key not in self._read:
            expected = tuple(column for column in spec.columns.values() if isinstance(column, str))
            hinted = replace(options, expected=expected, locations=self._locations, mentions=self._mentions(spec))
            self._read[key] = engines.read(self._db, f"{self._prefix}_{len(self._read)}", spec.file, hinted)
        return self._read[key]

    def _mentions(self, spec: Input) -> str | None:
        """What the model says of a file's columns, unless it may reach one without naming it."""
        if not self._model:
            return None
        readers = [other for other in self._model.inputs if other.origin == spec.origin]
        said = [word for other in readers for word in (other.where or "", *other.columns.values())]
        text = " ".join(word if isinstance(word, str) else "#" for word in said).lower()
        finds_labels = self._model.task == "interaction" and any(
            gold.origin == spec.origin for gold in self._model.golds
        )
        return None if finds_labels or re.search(r"[#*]|columns", text) else text

    def _columns(self, query: Sql, what: str) -> dict[str, str]:
        try:
            with explained():
                return self._db.columns(query)
        except PysubaError as error:
            raise PysubaError(f"{what} does not run. {str(error).partition('LINE ')[0].strip()}") from error

    def _roles(self, what: str, spec: Input, table: Table, forms: list[Form]) -> tuple[Form, dict[str, str]]:
        """The first form that the columns can fill, preferring those that use all that `columns` names."""
        stated = spec.columns.keys() - {"paper"}
        forms = [form for form in forms if stated <= {*form.required, *form.optional}] or forms
        if "complex" in table.roles or find_column("complex", table.columns):
            forms = sorted(forms, key=lambda form: "complex" not in form.required)
        lacking = []
        for form in forms:
            roles = self._fill(form, what, spec, table)
            missing = [role for role in form.required if role not in roles]
            if not missing:
                return form, roles
            lacking.append(missing)
        return _missing(what, min(lacking, key=len), table)

    def _fill(self, form: Form, what: str, spec: Input, table: Table) -> dict[str, str]:
        wanted, columns = (*form.required, *form.optional), list(table.columns)
        roles = {role: column for role in wanted if (column := _column(role, what, spec, table))}
        if table.headerless or len(columns) == 1:
            for role, column in zip(wanted if form.positional else form.required, columns, strict=False):
                if role not in roles and column not in roles.values():
                    roles[role] = column
        if form.required == ("a", "b", "label") and not ("label" in spec.columns or find_column("label", columns)):
            roles.pop("label", None)  # or else its negatives would be taken for listed pairs, and so for positives
            spare = [column for column in columns if column not in roles.values() and not table.roles]
            labels = [column for column in spare if {"a", "b"} <= roles.keys() and self._holds_labels(table, column)]
            if len(labels) > 1 and not spec.where:
                raise PysubaError(
                    f"{what} could have its labels in any of {listing(labels)}. "
                    'Say which with columns = { label = "…" }, or pick the positives with where.'
                )
            if len(labels) == 1 and labels[0].lower() not in (spec.where or "").lower():
                roles["label"] = labels[0]
        if roles.get("a") == roles.get("b"):
            roles.pop("b", None)
        return roles

    def _refuse_further_locations(self, bound: Bound) -> None:
        """A column with the same name or none, that also holds locations, would be passed over unseen."""
        columns, own = list(bound.table.columns), bound.roles["location"]
        spare = [name for name in columns if name != own and unnumbered(name) in ("column", spelling(own))]
        names = [name for name, _ in self._locations]
        for column in spare:
            if self._db.rows(render("staging/holds_locations", table=bound.table.sql, column=column, names=names)):
                first, second = (columns.index(name) + 1 for name in (own, column))
                raise PysubaError(
                    f"{bound.what} has locations in both column {first} and column {second}. Join them in one "
                    f"cell with commas, or pick one with columns = {{ location = {first} }}."
                )

    def _holds_labels(self, table: Table, column: str) -> bool:
        counts = render("staging/labels_in", table=table.sql, column=column, label_words=LABEL_WORDS)
        [(positive, negative, other)] = self._db.rows(counts)
        return bool(negative and positive + negative > 9 * other)  # a few others are mistakes, to be named later

    def _members(self, what: str, spec: Input, column: str) -> list[str]:
        """The members of the SET that an integer location column came from."""
        tables = {spec.table.lower()} if spec.table else set(re.findall(r"\w+", (spec.sql or "").lower()))
        sets = [(name, members) for table, name, members in self._sets if table.lower() in tables]
        sets = [entry for entry in sets if entry[0].lower() == column.lower()] or sets * bool(spec.sql)
        if len({tuple(members) for _, members in sets}) != 1:
            raise PysubaError(
                f'{what} has numbers in its location column "{column}", and they do not come from one known SET. '
                "Give the names of the locations."
            )
        return sets[0][1]


def _column(role: str, what: str, spec: Input, table: Table) -> str | None:
    stated, columns = spec.columns.get(role), list(table.columns)
    if stated is None:
        return table.roles.get(role) or find_column(role, columns)
    if isinstance(stated, int):
        if stated > len(columns):
            raise PysubaError(f"{what} has {len(columns)} columns, so columns cannot have {role} = {stated}.")
        return columns[stated - 1]
    for column in (stated, *columns):
        if column in columns and column.strip().lower() == stated.strip().lower():
            return column
    raise PysubaError(f'{what} has no column "{stated}", which columns gives as its {role}. {suggest(stated, columns)}')


def _missing(what: str, roles: list[str], table: Table) -> NoReturn:
    if table.parts:
        raise PysubaError(
            f'{what} reads a SUBA export, which holds many sources. Give it as data = "…" to use them all, '
            f'or pick one with part = "…": {listing(table.parts, 30)}.'
        )
    example = ", ".join(f'{role} = "…"' for role in roles)
    raise PysubaError(
        f"{what} has no column for {' or '.join(roles)} (looked for {listing((roles[0], *ROLES[roles[0]]))}). "
        f"Its columns are {listing(table.columns, 12)}. Say which it is with columns = {{ {example} }}."
    )
