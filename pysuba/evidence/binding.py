"""Binds each input to its table, its form and the columns that play its roles."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, suggest
from pysuba.evidence.contents import is_numeric_type
from pysuba.evidence.opening import Opener
from pysuba.evidence.roles import LABEL_WORDS, RoleFinder
from pysuba.io.readers import Table
from pysuba.model.categories import Categories
from pysuba.model.file import Model
from pysuba.model.inputs import Columns, Form, Input
from pysuba.model.roles import ID_ROLES, NUMBER_ROLES, ROLES, spelling, unnumbered


@dataclass(eq=False)
class Bound:
    """An input, ready for sql/staging/rows.sql."""

    number: int
    what: str
    spec: Input
    table: Table
    form: Form
    roles: dict[str, str]  # each role's column, or the first of its columns
    condition: Sql | None = None
    excluded: list[int | str] = field(default_factory=list)
    members: list[str] | None = None  # of the location column, if that is a SET
    whole: Table | None = None  # all its rows, if `table` has only those that could matter
    several: dict[str, list[str]] = field(default_factory=dict)  # the columns of each role that has more than one
    riders: dict[str, "Bound"] = field(default_factory=dict)  # sources that are columns of these rows, by role

    @property
    def origin(self) -> str:
        return self.spec.origin

    @property
    def wanted(self) -> tuple[str, ...]:
        return (*self.form.roles, *self.riders)

    @property
    def ids(self) -> list[str]:
        return [role for role in self.wanted if role in ID_ROLES]

    @property
    def values(self) -> list[str]:
        """The names of the columns whose cells make up the list `values`, in its order."""
        return self.columns_of("values")

    @property
    def columns(self) -> list[str]:
        """The columns that play a role other than `values`."""
        return list(dict.fromkeys(name for role in self.roles if role != "values" for name in self.columns_of(role)))

    @property
    def values_are_text(self) -> bool:
        return not all(is_numeric_type(self.table.columns[name]) for name in self.values)

    @property
    def is_filtered(self) -> bool:
        return bool(self.condition or self.excluded)

    @property
    def packed_papers(self) -> str | None:
        """The column of papers, if a cell of it could list several."""
        column = self.roles.get("paper")
        return (
            column if column and self.table.columns[column] == "VARCHAR" and "paper" not in self.table.roles else None
        )

    @property
    def rows(self) -> Sql:
        return self.only(*self.wanted)

    def columns_of(self, role: str) -> list[str]:
        return self.several.get(role) or ([self.roles[role]] if role in self.roles else [])

    def is_number(self, role: str) -> bool:
        """Whether a role's cells arrive as numbers: those that always do, and a kind's own in a column of numbers."""
        if role in NUMBER_ROLES or role in self.riders:
            return True
        is_own = role == "grade" or role not in ROLES
        return is_own and [is_numeric_type(self.table.columns[name]) for name in self.columns_of(role)] == [True]

    def lies_within(self, other: "Bound") -> bool:
        """Whether its rows are all or some of the other's, and name the same entities."""
        same_ids = list(map(self.columns_of, self.ids)) == list(map(other.columns_of, other.ids))
        return self.table.sql == other.table.sql and same_ids and (not other.is_filtered or self.is_filtered_as(other))

    def is_filtered_as(self, other: "Bound") -> bool:
        filters = [(one.condition, one.excluded, one.excluded and one.roles["paper"]) for one in (self, other)]
        return filters[0] == filters[1]

    def only(self, *roles: str) -> Sql:
        """Its rows with just these roles. An engine would otherwise parse the others, in case they raise an error."""
        rows = render("staging/rows", input=self, roles=roles, label_words=LABEL_WORDS, number_roles=NUMBER_ROLES)
        return Sql(f"({rows})")


class Binder:
    """Numbers inputs as it binds them. Its work tables' names start with `prefix`."""

    def __init__(self, db: Engine, categories: Categories, prefix: str = "file", model: Model | None = None) -> None:
        self._db = db
        self._opener = Opener(db, categories, prefix, model)
        self._locations = list(categories.meanings)
        self.bound: list[Bound] = []

    def bind(self, what: str, spec: Input, forms: list[Form], values: Columns | None = None) -> Bound:
        """`what` names the input in messages, and `values` stands for that entry of its `columns`."""
        if values is not None:
            spec = structs.replace(spec, columns={**spec.columns, "values": values})
        own = tuple(dict.fromkeys(role for form in forms for role in form.roles if role not in ROLES))
        for role in spec.columns.keys() - {*ROLES, *own}:
            raise PysubaError(f'{what} has the unknown role "{role}" in columns. {suggest(role, [*own, *ROLES])}')
        every_column = bool(own) or any("values" in form.roles for form in forms)
        table = self._opener.open(what, spec, every_column=every_column, roles=own)
        finder = RoleFinder(self._db, what, spec, table)
        form, columns = finder.choose(forms)
        if spec.exclude_papers and "paper" not in columns:
            columns["paper"] = finder.named("paper") or finder.refuse_missing(["paper"])
        roles = {role: names[0] for role, names in columns.items()}
        several = {role: names for role, names in columns.items() if len(names) > 1}
        bound = Bound(len(self.bound), what, spec, table, form, roles, several=several)
        bound.excluded = list(dict.fromkeys(spec.exclude_papers))
        if spec.where:
            from pysuba.evidence.conditions import condition

            bound.condition = condition(spec.where, table, what)
            self._opener.columns(Sql(f"(select 1 from {table.sql} where {bound.condition})"), f"the where of {what}")
        if "location" in roles and "location" not in {*spec.columns, *several}:
            self._refuse_further_locations(bound)
        if "location" in roles and "INT" in table.columns[roles["location"]]:
            bound.members = self._members(what, spec, roles["location"])
        self.bound.append(bound)
        return bound

    def table(self, what: str, spec: Input) -> Table:
        return self._opener.open(what, spec)

    @cached_property
    def _sets(self) -> list[tuple[str, str, list[str]]]:
        return self._db.sets()

    def _refuse_further_locations(self, bound: Bound) -> None:
        """A column with the same name or none, that also holds locations, would be passed over unseen."""
        columns, own = list(bound.table.columns), bound.roles["location"]
        spare = [name for name in columns if name != own and unnumbered(name) in ("column", spelling(own))]
        names = self._locations
        for column in spare:
            if self._db.rows(render("staging/holds_locations", table=bound.table.sql, column=column, names=names)):
                first, second = (columns.index(name) + 1 for name in (own, column))
                raise PysubaError(
                    f"{bound.what} has locations in both column {first} and column {second}. Join them in one "
                    f"cell with commas, or pick one with columns = {{ location = {first} }}."
                )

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
