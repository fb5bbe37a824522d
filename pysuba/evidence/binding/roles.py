"""Settles which form an input has, and which of its columns play each role."""

from collections.abc import Callable
from typing import NoReturn

from pysuba.engine.base import Engine
from pysuba.engine.database import Database
from pysuba.engine.templates import Sql
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding.columns import stated_columns
from pysuba.evidence.binding.contents import Contents
from pysuba.evidence.binding.id_columns import complex_columns, id_column, is_named_as_id
from pysuba.evidence.binding.labels import label_column
from pysuba.io.readers import Table
from pysuba.model.inputs import COMPLEXES, Form, Input
from pysuba.model.roles import NUMBER_ROLES, ROLES, find_column

Roles = dict[str, list[str]]


class RoleFinder:
    """What the model file says comes first, then the file's format, then the columns' names, and last their cells.

    `condition` is the input's `where`. `numbers_are_ids` says whether another input names proteins by whole numbers.
    """

    def __init__(
        self,
        db: Engine,
        what: str,
        spec: Input,
        table: Table,
        condition: Sql | None = None,
        numbers_are_ids: Callable[[], bool] = lambda: False,
    ) -> None:
        self._db, self._what, self._spec, self._table = db, what, spec, table
        self._condition, self._numbers_are_ids = condition, numbers_are_ids
        self._columns = list(table.columns)
        self.contents = Contents(db, table)

    def choose(self, forms: list[Form]) -> tuple[Form, Roles]:
        """The first form that the columns can fill, preferring those that use all that `columns` names."""
        stated = {role for role, column in self._spec.columns.items() if column} - {"paper"}
        forms = [form for form in forms if stated <= {*form.roles}] or forms
        if self._lists_complexes():
            forms = sorted(forms, key=lambda form: "complex" not in form.required)
        may_list_complexes = COMPLEXES in forms and self._table.headerless and not stated
        if may_list_complexes and (roles := complex_columns(self.contents)):
            return COMPLEXES, roles
        lacking = []
        for form in forms:
            roles = self._fill(form, seeks_id=self._seeks_id(forms))
            missing = [role for role in form.required if role not in roles]
            if not missing:
                return form, roles
            lacking.append(missing)
        return self.refuse_missing(min(lacking, key=len))

    def doubts_id(self, forms: list[Form]) -> bool:
        """Whether the id may be in a column that has no known name, so that every column must be looked at."""
        if not self._seeks_id(forms) or not self._spare({role: self.named(role) for role in forms[0].roles}):
            return False
        return all(map(self.contents.holds_integers, self.named("id")))

    def names_by_numbers(self) -> bool:
        """Whether its ids are whole numbers, and no other column could stand in for them."""
        ids = self.named("id") or self.named("a") or self._columns[:1]
        others = [] if {"id", "a"} & self._spec.columns.keys() else self._spare({"id": ids})
        return self.contents.holds_integers(ids[0]) and not any(map(is_named_as_id, others))

    def named(self, role: str) -> list[str]:
        """The columns that the model file, the format or their own names give a role."""
        stated = self._spec.columns.get(role, self._table.roles.get(role) or find_column(role, self._columns))
        columns = stated_columns(stated, self._table, role, self._what) if stated else []
        if len(columns) > 1 and role in (*NUMBER_ROLES, "label"):
            raise PysubaError(f"{self._what} gives {len(columns)} columns as its {role}, which takes one.")
        return columns

    def refuse_missing(self, roles: list[str]) -> NoReturn:
        what, table = self._what, self._table
        if table.parts:
            raise PysubaError(
                f'{what} reads a SUBA export, which holds many sources. Give it as data = "…" to use them all, '
                f'or pick one with part = "…": {listing(table.parts, 30)}.'
            )
        if roles == ["values"]:
            raise PysubaError(
                f"{what} does not say which of its columns hold the values: {listing(table.columns, 12)}. "
                'List them, or give a pattern or a range, as in columns = { values = "Fraction*" } or "3-12".'
            )
        example = ", ".join(f'{role} = "…"' for role in roles)
        sought = listing((roles[0], *ROLES.get(roles[0], ())))
        raise PysubaError(
            f"{what} has no column for {' or '.join(roles)} (looked for {sought}). "
            f"Its columns are {listing(table.columns, 12)}. Say which it is with columns = {{ {example} }}."
        )

    def _lists_complexes(self) -> bool:
        return bool(self._table.roles.get("complex") or find_column("complex", self._columns))

    def _seeks_id(self, forms: list[Form]) -> bool:
        """Whether the input surely needs an `id`, and nothing but the columns themselves says where that is."""
        if self._table.headerless or "id" in self._spec.columns or "id" in self._table.roles:
            return False
        needs = ["id" in form.required for form in forms]
        return all(needs) or (any(needs) and self._lists_complexes())

    def _fill(self, form: Form, *, seeks_id: bool) -> Roles:
        roles = {role: columns for role in form.roles if (columns := self.named(role))}
        if self._table.headerless or len(self._columns) == 1:
            self._fill_in_order(form, roles)
        if seeks_id and "id" in form.required and self._spare(roles):
            self._settle_id(roles)
        if form.required[1:] in (("group",), ("complex",)) and len(self._columns) == 1:  # each cell lists one group
            roles = dict.fromkeys(form.required, self._columns)
        if "values" in form.roles:
            self._settle_values(form, roles)
        if form.required == ("a", "b", "label"):
            self._settle_label(roles)
        if roles.get("a") == roles.get("b"):
            roles.pop("b", None)
        return roles

    def _spare(self, roles: Roles) -> list[str]:
        taken = {column for columns in roles.values() for column in columns}
        return [column for column in self._columns if column not in taken]

    def _fill_in_order(self, form: Form, roles: Roles) -> None:
        """A headerless file has its roles in the form's order, after any row numbers."""
        wanted = [role for role in (form.roles if form.positional else form.required) if role != "values"]
        columns = self._columns
        if not roles and len(columns) > len(form.required) and self._starts_with_row_numbers(form):
            columns = columns[1:]
        for role, column in zip(wanted, columns, strict=False):
            is_remark = role in form.optional and role in NUMBER_ROLES and not self.contents.holds_any_number(column)
            if role not in (*roles, *self._spec.columns) and column in self._spare(roles) and not is_remark:
                roles[role] = [column]

    def _starts_with_row_numbers(self, form: Form) -> bool:
        """They count up by one, and text follows in every column that would then need it."""
        words = [role for role in form.required if role in ("id", "a", "b", "location")]
        following = self._columns[1 : len(words) + 1]
        return (
            bool(words)
            and self.contents.counts_up(self._columns[0])
            and not any(map(self.contents.holds_numbers, following))
        )

    def _settle_id(self, roles: Roles) -> None:
        named = roles.get("id", [None])[0]
        keys = self._db.auto_increments() if self._spec.table and isinstance(self._db, Database) else set()
        is_key = any((table.lower(), column) == (str(self._spec.table).lower(), named) for table, column in keys)
        spare = self._spare(roles)
        if column := id_column(self.contents, named, spare, is_key=is_key, numbers_are_ids=self._numbers_are_ids):
            roles["id"] = [column]

    def _settle_values(self, form: Form, roles: Roles) -> None:
        """Unless stated or picked by the form, they are the numbers of a table that has only those and ids."""
        stated = roles.pop("values", None)
        spare = [column for column in self._spare(roles) if not self.contents.is_index(column)]
        if "id" in form.required and "id" not in roles and spare and not self.contents.holds_numbers(spare[0]):
            roles["id"] = [spare.pop(0)]
        if stated:
            values = [column for column in stated if column in spare]
        elif form.default_values:
            values = form.default_values(spare)
            self._note_unread([column for column in spare if values and column not in values])
        else:
            values = [column for column in spare if not is_named_as_id(column)]
            values = values if all(map(self.contents.holds_numbers, values)) else []
        if values:
            roles["values"] = values

    def _note_unread(self, columns: list[str]) -> None:
        """Numbers beside the chosen ones may be for locations whose names are unknown."""
        unknown = [name for name in columns if name not in self._spec.names and not find_column("score", [name])]
        if unread := [name for name in unknown if self.contents.cells(name) and self.contents.holds_numbers(name)]:
            self._table.notices.append(
                f"{self._what} has numbers that are not read, since their columns name no known location: "
                f'{listing(unread, 10)}. Give each its location, or "" for none, in names.'
            )

    def _settle_label(self, roles: Roles) -> None:
        if "label" in self._spec.columns or find_column("label", self._columns):
            return
        roles.pop("label", None)
        if {"a", "b"} <= roles.keys() and "a" not in self._table.roles:
            spare = [column for column in self._spare(roles) if not self._is_row_numbers(column)]
            if labels := label_column(self._db, self._what, self._spec, self._table, spare, self._condition):
                roles["label"] = labels

    def _is_row_numbers(self, column: str) -> bool:
        return self.contents.is_index(column) and len(self.contents.cells(column)) > 2
