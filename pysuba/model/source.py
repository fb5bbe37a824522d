"""A source of evidence: an input, its kind, and that kind's options."""

from collections.abc import Container
from pathlib import Path
from typing import ClassVar, Literal, Self

from msgspec import field, structs

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql
from pysuba.errors import PysubaError
from pysuba.model.categories import Categories
from pysuba.model.inputs import Columns, Form, Input
from pysuba.model.kind_template import KindTemplate, built_in, declared
from pysuba.model.tasks import Task


class Source(Input, kw_only=True):
    """A kind that has options of its own subclasses this, in kinds.py."""

    kind: str  # the name of a file in sql/features, or the path of a user's own
    absent: Literal["count", "ignore"] = "count"
    independent: bool = False  # whether it owes nothing to the gold standard, however well the two agree
    same_scale: bool = False  # whether its numbers are on the scale of saved weights, however far off they lie
    via: Input | None = None  # a table of orthologues, if the rows are about another organism
    kind_sql: str | None = None  # the text of a user's kind, which is kept with the run
    values: Columns | None = None  # short for that entry of `columns`
    # These two are settled once the rows are read, so that a kept run needs no input.
    value_names: list[str] = field(default_factory=list)  # of the columns in the role `values`
    value_categories: list[int] = field(default_factory=list)  # the mask that each of those names gives

    # Whether each row gives its own features, whatever the other rows say.
    rows_are_independent: ClassVar[bool] = False
    too_wide_to_store: ClassVar[bool] = False  # whether its features are computed each time that they are read
    lists_the_universe: ClassVar[bool] = False  # whether its ids are what is scored, where no universe is given
    lists_partners: ClassVar[bool] = False  # whether its rows are interactions between proteins
    only_from_gold: ClassVar[str | None] = None  # a role that must name a gold protein for a row to matter

    @property
    def template(self) -> KindTemplate:
        return built_in(self.kind) if self.kind_sql is None else declared(self.kind, self.kind_sql)

    @property
    def family(self) -> str:
        return self.template.family

    @property
    def row_by_row(self) -> bool:
        """Whether its features can be computed as its rows are read."""
        return self.rows_are_independent and not self.via

    @property
    def fixed(self) -> bool:
        """Whether its parameters come from somewhere other than the gold standard."""
        return False

    @property
    def counts_whole_things(self) -> bool:
        """Whether the sums of its features are sure to be whole numbers."""
        is_weighted = self.via or "weight" in self.template.optional
        return self.template.is_built_in and self.family != "gaussian" and not is_weighted

    @property
    def keeps_lowest(self) -> bool:
        """Whether the lowest of an entity's values counts, and not the highest."""
        return False

    @property
    def takes_any_scale(self) -> bool:
        """Whether its values may lie beyond `limits`, since only their order need count."""
        return False

    @property
    def limits(self) -> tuple[float, float]:
        """The values that its family takes for 0 and 1."""
        return 0.0, 1.0

    def forms(self, task: Task) -> list[Form]:
        """The roles that its rows may have. The role `id` stands for whatever names one of the task's entities."""
        first, *others = self.template.required
        entity = task.roles if first == "id" else (first,)
        return [Form((*entity, *others), self.template.optional)]

    def forms_to_find(self, task: Task, places: Categories) -> list[Form]:
        """Its forms, with whatever helps to find their columns."""
        return self.forms(task)

    def check(self, what: str, categories: list[str]) -> None:
        """Raises if its options make no sense together, or for these categories."""

    def options(self, categories: list[str]) -> dict[str, object]:
        """What its template reads, beside the tables."""
        return {"absent": self.absent, "limits": self.limits, "value_names": self.value_names}

    def references(self) -> dict[str, Input]:
        """Further inputs that it is fitted on, by key."""
        return {}

    def stated_parameters(self, categories: list[str]) -> dict[str, list[float]] | None:
        """Its family's parameters in each category, if the model file fixes them."""
        return None

    def with_range(self, score_range: tuple[float, float] | None) -> Self:
        """Itself, on the scale that its file's format implies."""
        return self

    def with_values(self, what: str, names: list[str], places: Categories) -> Self:
        """Itself, given the columns that fill the role `values`."""
        if self.values is not None and "values" not in (*self.template.required, *self.template.optional):
            raise PysubaError(f'{what} has values, which the kind "{self.kind}" does not read. Remove it.')
        may_be_locations = "location" in (*self.template.required, *self.template.optional)
        masks = [(places.masks(name, self.names) or (0, 0))[1] for name in names if may_be_locations]
        return structs.replace(self, value_names=names, value_categories=masks)

    def settled(self, what: str, roles: Container[str], db: Engine, rows: Sql) -> "Source":
        """Itself, with whatever its used rows decide. `roles` are those that its columns fill."""
        return self

    def as_only_evidence(self) -> Self:
        """Itself, in a model with no labels and no other source."""
        return self

    def like(self, trained: "Source") -> "Source | None":
        """Its rows, read as the source that some weights were learned for, if they can be."""
        own_kinds = self.kind_sql is not None and trained.kind_sql is not None
        if self.family != trained.family or not (own_kinds or self.kind == trained.kind):
            return None
        return structs.replace(self, absent=trained.absent, **dict.fromkeys(self.references()))

    def without_rows(self) -> Self:
        """Its options alone, with no path, query or data frame, to save or to send to another process."""
        blank = Input(table="unknown")
        inputs = structs.asdict(blank) | dict.fromkeys(self.references(), blank)
        return structs.replace(self, **inputs, via=None, kind=Path(self.kind).name)


class DerivedSource(Source, kw_only=True):
    """Evidence that is computed from the other sources', by sql/derived/KIND.sql. Naive Bayes has no use for it."""

    @property
    def template(self) -> KindTemplate:
        return built_in(self.kind, "derived")
