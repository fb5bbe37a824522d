"""A model's inputs, each read and bound to its roles."""

from dataclasses import replace

from msgspec import structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, macros, render
from pysuba.evidence.binding.binder import Binder
from pysuba.evidence.binding.bound import Bound, coded_columns
from pysuba.evidence.binding.orthologues import bind_orthologues
from pysuba.model.categories import Categories
from pysuba.model.file import Model
from pysuba.model.inputs import COMPLEXES, GROUP_FORMS, Form, Input
from pysuba.model.roles import find_column


class Inputs:
    """Inputs are numbered as they are bound, the sources first."""

    def __init__(self, db: Engine, model: Model, *, infers_labels: bool = False) -> None:
        self._db, self._model = db, model
        places = Categories(model.members, model.other_locations)
        self._binder = binder = Binder(db, places, model=model)
        entity, gold_forms = model.task.roles, model.task.gold_forms
        self.sources = {
            name: binder.bind(f'source "{name}"', spec, spec.forms_to_find(model.task, places), spec.values)
            for name, spec in model.sources.items()
        }
        self.universe = self._optional("universe", [Form(entity)])
        self.gold = self._optional("gold", gold_forms)
        self.aliases = self._optional("aliases", [Form(("id", "alias"))])
        self.groups = self._optional("groups", GROUP_FORMS)
        self.references: dict[str, Bound] = {}  # the gold or samples of a source's own
        for name, source in model.sources.items():
            for key, spec in source.references().items():
                what = f'the {key} of source "{name}"'
                self.references[name] = (
                    self._samples(what, spec) if key == "samples" else binder.bind(what, spec, gold_forms)
                )
            if source.via:
                self.sources[name].via = bind_orthologues(db, binder, self.sources[name], source.via)
        self.all = binder.bound
        for name, source in model.sources.items():
            if source.only_from_gold and not (infers_labels or source.via):
                self._narrow(self.sources[name], source.only_from_gold)

    @property
    def scored(self) -> list[Bound]:
        """The inputs whose ids make the universe."""
        if self.universe:
            return [self.universe]
        listing = [bound for name, bound in self.sources.items() if self._model.sources[name].lists_the_universe]
        return listing or [bound for bound in (*self.sources.values(), self.gold) if bound and bound.form != COMPLEXES]

    def coded(self, inputs: list[Bound]) -> Sql:
        """The rows of inputs that have one form, with ids as the numbers of our proteins and locations as masks."""
        rows, first = self.coded_as_given(inputs), inputs[0]
        if not first.via:
            return rows
        links, others = self.coded_as_given([first.via]), coded_columns(first.wanted, but=first.ids)
        return Sql(f"({macros('staging/orthologues').translated(rows, links, first.ids, others)})")

    def coded_as_given(self, inputs: list[Bound]) -> Sql:
        """The same, but not carried over through any orthologues."""
        rows = macros("macros").stacked([bound.rows for bound in inputs])
        coded = render(
            "staging/coded", rows=rows, roles=inputs[0].wanted, ids=inputs[0].ids, aliased=bool(self.aliases)
        )
        return Sql(f"({coded})")

    def _optional(self, key: str, forms: list[Form]) -> Bound | None:
        spec = getattr(self._model, key)
        return self._binder.bind(f"[{key}]", spec, forms) if spec else None

    def _samples(self, what: str, spec: Input) -> Bound:
        role, columns = self._model.task.label_role, dict(spec.columns)
        if label := columns.pop("label", None) or find_column("label", self._binder.table(what, spec).columns):
            columns[role] = label
        return self._binder.bind(what, structs.replace(spec, columns=columns), [Form(("score", role))])

    def _narrow(self, bound: Bound, role: str) -> None:
        """Sets aside, before any other work on them, the many rows whose neighbour cannot have a gold location."""
        if self.gold and not self.aliases and bound not in self.scored:
            values = {
                "column": bound.roles[role],
                "gold": self.gold.only("id"),
                "merge": self._model.isoforms == "merge",
            }
            near = self._db.create(
                f"near_gold_{bound.number}", render("staging/near_gold", table=bound.table, **values)
            )
            bound.whole, bound.table = bound.table, replace(bound.table, sql=near)
