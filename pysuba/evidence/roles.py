"""Settles which form an input has, and which of its columns play each role."""

from typing import NoReturn

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.columns import stated_columns
from pysuba.evidence.contents import Contents
from pysuba.io.readers import Table
from pysuba.model.inputs import Form, Input
from pysuba.model.roles import ID_ROLES, NUMBER_ROLES, ROLES, find_column

Roles = dict[str, list[str]]
LABEL_WORDS = {
    "positive": ["1", "1.0", "+1", "+", "true", "t", "yes", "y", "positive", "pos", "tp"],
    "negative": ["0", "0.0", "-1", "-1.0", "false", "f", "no", "n", "negative", "neg", "fp"],
}


class RoleFinder:
    """What the model file says comes first, then the file's format, then the columns' names, and last their cells."""

    def __init__(self, db: Engine, what: str, spec: Input, table: Table) -> None:
        self._db, self._what, self._spec, self._table = db, what, spec, table
        self._columns = list(table.columns)
        self._contents = Contents(db, table)

    def choose(self, forms: list[Form]) -> tuple[Form, Roles]:
        """The first form that the columns can fill, preferring those that use all that `columns` names."""
        stated = self._spec.columns.keys() - {"paper"}
        forms = [form for form in forms if stated <= {*form.roles}] or forms
        if "complex" in self._table.roles or find_column("complex", self._columns):
            forms = sorted(forms, key=lambda form: "complex" not in form.required)
        lacking = []
        for form in forms:
            roles = self._fill(form)
            missing = [role for role in form.required if role not in roles]
            if not missing:
                return form, roles
            lacking.append(missing)
        return self.refuse_missing(min(lacking, key=len))

    def named(self, role: str) -> list[str]:
        """The columns that the model file, the format or their own names give a role."""
        stated = self._spec.columns.get(role) or self._table.roles.get(role) or find_column(role, self._columns)
        columns = stated_columns(stated, self._columns, role, self._what) if stated else []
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

    def _fill(self, form: Form) -> Roles:
        roles = {role: columns for role in form.roles if (columns := self.named(role))}
        if self._table.headerless or len(self._columns) == 1:
            positional = [role for role in (form.roles if form.positional else form.required) if role != "values"]
            for role, column in zip(positional, self._columns, strict=False):
                if role not in roles and column in self._spare(roles):
                    roles[role] = [column]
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

    def _settle_values(self, form: Form, roles: Roles) -> None:
        """Unless stated or picked by the form, they are the numbers of a table that has only those and ids."""
        stated = roles.pop("values", None)
        spare = [column for column in self._spare(roles) if not self._contents.is_index(column)]
        if "id" in form.required and "id" not in roles and spare and not self._contents.holds_numbers(spare[0]):
            roles["id"] = [spare.pop(0)]
        if stated:
            values = [column for column in stated if column in spare]
        elif form.default_values:
            values = form.default_values(spare)
        else:
            values = [column for column in spare if not any(find_column(role, [column]) for role in ID_ROLES)]
            values = values if all(map(self._contents.holds_numbers, values)) else []
        if values:
            roles["values"] = values

    def _settle_label(self, roles: Roles) -> None:
        spec = self._spec
        if "label" in spec.columns or find_column("label", self._columns):
            return
        roles.pop("label", None)  # or else its negatives would be taken for listed pairs, and so for positives
        spare = [] if "a" in self._table.roles or not {"a", "b"} <= roles.keys() else self._spare(roles)
        labels = list(filter(self._holds_labels, spare))
        if len(labels) > 1 and not spec.where:
            raise PysubaError(
                f"{self._what} could have its labels in any of {listing(labels)}. "
                'Say which with columns = { label = "…" }, or pick the positives with where.'
            )
        if len(labels) == 1 and labels[0].lower() not in (spec.where or "").lower():
            roles["label"] = labels

    def _holds_labels(self, column: str) -> bool:
        counts = render("staging/labels_in", table=self._table.sql, column=column, label_words=LABEL_WORDS)
        [(positive, negative, other)] = self._db.rows(counts)
        return bool(negative and positive + negative > 9 * other)  # a few others are mistakes, to be named later
