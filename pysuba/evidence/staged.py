"""The evidence once it is in tables, which is all that fitting, evaluating and explaining need."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, literal, macros, render
from pysuba.model.categories import Categories
from pysuba.model.file import Model
from pysuba.model.kinds import Source
from pysuba.model.kinds.base import HUB

LABELS = Sql("pysuba.labels")
MATRIX = Sql("pysuba.matrix")  # all of X


@dataclass
class Evidence:
    """Source i of `model.sources` is number i in every table."""

    model: Model
    places: Categories
    tables: dict[str, str] = field(default_factory=dict)  # the table that holds each source's rows
    families: str = "pysuba.families"
    notices: list[str] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)  # of the files, once something has asked
    parts: list[str] = field(default_factory=list)  # the tables that hold the features
    riders: list[int] = field(default_factory=list)  # the sources whose one feature is a column of the entities

    @property
    def categories(self) -> list[str]:
        return list(self.model.members)

    @property
    def sources(self) -> dict[str, Source]:
        return self.model.sources

    @property
    def task(self) -> Any:
        """The macros of the task's template."""
        return macros(f"tasks/{self.model.task}")

    @property
    def stored(self) -> Sql:
        """X, less any features that follow from the others."""
        parts = [Sql(f"select * from {part}") for part in self.parts]
        return Sql(f"({render('inference/matrix', features=parts, riders=self.riders)})")

    def features(self, gold: Sql = LABELS, *, only_from_gold: bool = False) -> list[Sql]:
        """Queries for the features, given the labels that neighbours may show."""
        return [
            source.template.features(rows, options, gold)
            for source, _, rows, options in self._batches(but=self.riders)
            if source.reads_gold or not only_from_gold
        ]

    def create_matrix(self, db: Engine) -> None:
        implied = [
            source.template.implied(self.stored, numbers, options)
            for source, numbers, _, options in self._batches()
            if hasattr(source.template, "implied")
        ]
        db.create(
            "matrix", render("inference/matrix", features=[Sql(f"select * from {self.stored}"), *implied]), view=True
        )

    def add_hubs(self, db: Engine) -> None:
        learned = [number for number, source in enumerate(self.sources.values()) if not source.fixed]
        if (
            self.model.task == "interaction"
            and learned
            and not db.rows(f"select 1 from pysuba.coverage where feature = {HUB}")
        ):
            with db.in_any_order():
                self.parts.append(db.create("hubs", render("inference/hubs", sources=learned)))
            self.create_matrix(db)
            db.create("coverage", render("inference/hub_coverage", sources=learned))

    def words(self, wanted: Sql | None = None) -> list[Sql]:
        """Queries for what each source says about each entity, in words. Those not `wanted` may be left out."""
        words = [
            source.template.words(self.task.about(rows, wanted) if wanted else rows, options)
            for source, _, rows, options in self._batches()
        ]
        return [render("inference/hubs_in_words", words=words)] if self.model.task == "interaction" else words

    def _batches(self, but: Container[int] = ()) -> Iterator[tuple[Source, list[int], Sql, dict[str, object]]]:
        """Sources that are alike enough to share a statement: one of them, their numbers, used rows and options."""
        alike: dict[tuple[str, str, str], list[int]] = {}
        for number, (name, source) in enumerate(self.sources.items()):
            if number not in but:
                key = self.tables[name], source.kind, repr(source.options(self.categories))
                alike.setdefault(key, []).append(number)
        sources = list(self.sources.values())
        for (table, *_), numbers in alike.items():
            yield sources[numbers[0]], numbers, used(table, numbers), sources[numbers[0]].options(self.categories)


def used(table: str, numbers: list[int]) -> Sql:
    """The rows of these sources that were not left out."""
    return Sql(f"(select * from {table} where left_out is null and source in ({literal(numbers)}))")
