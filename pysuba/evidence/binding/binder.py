"""Binds each input to its table, its form and the columns that play its roles."""

import re
from contextlib import suppress
from functools import cached_property, partial

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, identifier, render
from pysuba.errors import PysubaError, suggest
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.binding.contents import Contents
from pysuba.evidence.binding.labels import label_words, refuse_lone_negatives
from pysuba.evidence.binding.opening import Opener
from pysuba.evidence.binding.roles import RoleFinder
from pysuba.io.readers import Table
from pysuba.io.readers.table import LEFT_OUT
from pysuba.model.categories import Categories
from pysuba.model.file import Model
from pysuba.model.inputs import Columns, Form, Input
from pysuba.model.roles import ROLES, spelling, unnumbered

LABELLED_PAIRS = ("a", "b", "label")

STRING_LINKS = ("string", "string-web")


class Binder:
    """Numbers inputs as it binds them. Its work tables' names start with `prefix`."""

    def __init__(self, db: Engine, categories: Categories, prefix: str = "file", model: Model | None = None) -> None:
        self._db, self._model = db, model
        self._opener = Opener(db, categories, prefix, model)
        self._places = categories
        self.bound: list[Bound] = []

    def bind(self, what: str, spec: Input, forms: list[Form], values: Columns | None = None) -> Bound:
        """`what` names the input in messages, and `values` stands for that entry of its `columns`."""
        if values is not None:
            spec = structs.replace(spec, columns={**spec.columns, "values": values})
        takes_labels = any(form.required == LABELLED_PAIRS for form in forms)
        if spec.negatives is not None and not takes_labels:
            raise PysubaError(f"{what} has negatives, which only a gold standard of pairs can have. Remove it.")
        if spec.negatives is None:
            bound = self._bound(what, spec, forms)
        else:
            forms = [form for form in forms if "a" in form.required]
            bound = self._with_negatives(self._bound(what, spec, forms), forms[0])
        if takes_labels and bound.form.required == ("a", "b") and "label" not in spec.columns:
            refuse_lone_negatives(what, spec)
        self.bound.append(bound)
        return bound

    def table(self, what: str, spec: Input, *, every_column: bool = False) -> Table:
        return self._opener.open(what, spec, every_column=every_column)

    def _bound(self, what: str, spec: Input, forms: list[Form], *, every_column: bool = False) -> Bound:
        own = tuple(dict.fromkeys(role for form in forms for role in form.roles if role not in ROLES))
        for role in spec.columns.keys() - {*ROLES, *own}:
            raise PysubaError(f'{what} has the unknown role "{role}" in columns. {suggest(role, [*own, *ROLES])}')
        every_column = every_column or bool(own) or any("values" in form.roles for form in forms)
        table = self._opener.open(what, spec, every_column=every_column, roles=own)
        where = self._condition(what, spec, table)
        finder = RoleFinder(self._db, what, spec, table, where, partial(self._others_use_numbers, spec))
        if not every_column and finder.doubts_id(forms):
            return self._bound(what, spec, forms, every_column=True)
        form, columns = finder.choose(forms)
        if spec.exclude_papers and "paper" not in columns:
            columns["paper"] = finder.named("paper") or finder.refuse_missing(["paper"])
        roles = {role: names[0] for role, names in columns.items()}
        bound = Bound(len(self.bound), what, spec, table, form, roles, where, list(dict.fromkeys(spec.exclude_papers)))
        bound.several = {role: names for role, names in columns.items() if len(names) > 1}
        for role in set(own) & roles.keys():
            if bound.has_type(role, "VARCHAR") and (type := finder.contents.number_type(roles[role])):
                bound.number_types[role] = type
        if "label" in roles:
            bound.label_words = label_words(self._db, what, spec, table, roles["label"])
        if "location" in roles and "location" not in {*spec.columns, *bound.several}:
            self._refuse_further_locations(bound)
        if "location" in roles and bound.has_type("location", "INT"):
            bound.members = self._members(what, spec, roles["location"])
        return bound

    def _condition(self, what: str, spec: Input, table: Table) -> Sql | None:
        """The model's `where`. STRING writes 0 for a channel that has no evidence, so those rows go too."""
        conditions = [spec.where] if spec.where else []
        if table.format in STRING_LINKS and (channel := str(spec.columns.get("score"))) in table.columns:
            conditions = [*(f"({text}\n)" for text in conditions), f"{identifier(channel)} > 0"]
        if not conditions:
            return None
        from pysuba.evidence.binding.conditions import condition

        where = condition(" and ".join(conditions), table, what)
        self._opener.columns(Sql(f"(select 1 from {table.sql} where {where})"), f"the where of {what}")
        return where

    def _with_negatives(self, positives: Bound, form: Form) -> Bound:
        """The file of negatives is read with the same keys as that of the positives."""
        spec = structs.replace(positives.spec, file=positives.spec.negatives, table=None, sql=None)
        negatives = self._bound(f"the negatives of {positives.what}", spec, [Form(("a", "b"))], every_column=True)
        both = render("staging/both_labels", positives=positives, negatives=negatives, left_out=LEFT_OUT)
        table = Table(Sql(f"({both})"), dict.fromkeys(form.roles, "VARCHAR"), "table", left_out=LEFT_OUT)
        table.notices = [*positives.table.notices, *negatives.table.notices]
        return Bound(positives.number, positives.what, positives.spec, table, form, {role: role for role in form.roles})

    def _others_use_numbers(self, spec: Input) -> bool:
        """Whether another input has only whole numbers, such as Entrez ids, to name its proteins."""
        for other in self._model.inputs if self._model else ():
            if other.origin != spec.origin:
                with suppress(PysubaError):  # its own faults are told when it is bound
                    table = self._opener.open("another input", other)
                    if RoleFinder(self._db, "another input", other, table).names_by_numbers():
                        return True
        return False

    @cached_property
    def _sets(self) -> list[tuple[str, str, list[str]]]:
        return self._db.sets()

    def _refuse_further_locations(self, bound: Bound) -> None:
        """A column with the same name or none, that also holds locations, would be passed over unseen."""
        columns, own = list(bound.table.columns), bound.roles["location"]
        spare = [name for name in columns if name != own and unnumbered(name) in ("column", spelling(own))]
        contents = Contents(self._db, bound.table)
        for column in spare:
            if contents.share_of_locations(column, self._places) > 0.5:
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
