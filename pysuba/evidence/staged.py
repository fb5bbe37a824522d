"""The evidence once it is in tables, which is all that fitting, evaluating and explaining need."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pysuba.categories import Categories
from pysuba.engine import Engine
from pysuba.kinds import Source
from pysuba.kinds.base import HUB
from pysuba.model import Model
from pysuba.templates import Sql, literal, macros, render

LABELS = Sql("pysuba.labels")
MATRIX = Sql("pysuba.matrix")


@dataclass
class Evidence:
    """Source i of `model.sources` is number i in every table."""

    model: Model
    places: Categories
    tables: dict[str, str] = field(default_factory=dict)  # the table that holds each source's rows
    families: str = "pysuba.families"
    notices: list[str] = field(default_factory=list)
    checksums: dict[str, str] = field(default_factory=dict)  # of the files, once something has asked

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

    def features(self, gold: Sql = LABELS, *, only_from_gold: bool = False) -> list[Sql]:
        """Queries for the features, given the labels that neighbours may show."""
        return [
            source.template.features(rows, options, gold)
            for source, rows, options in self._batches()
            if source.reads_gold or not only_from_gold
        ]

    def add_hubs(self, db: Engine) -> None:
        learned = [number for number, source in enumerate(self.sources.values()) if not source.fixed]
        if (
            self.model.task == "interaction"
            and learned
            and not db.rows(f"select 1 from pysuba.coverage where feature = {HUB}")
        ):
            db.create(
                "matrix",
                render(
                    "model/matrix", features=[Sql(f"select * from {MATRIX}"), render("model/hubs", sources=learned)]
                ),
            )
            db.create("coverage", render("model/coverage"))

    def words(self) -> list[Sql]:
        """Queries for what each source says about each entity, in words."""
        words = [source.template.words(rows, options) for source, rows, options in self._batches()]
        return [render("model/hubs_in_words", words=words)] if self.model.task == "interaction" else words

    def _batches(self) -> Iterator[tuple[Source, Sql, dict[str, object]]]:
        """The used rows of sources that are alike enough to share a statement, with one of them and its options."""
        alike: dict[tuple[str, str, str], list[int]] = {}
        for number, (name, source) in enumerate(self.sources.items()):
            alike.setdefault((self.tables[name], source.kind, repr(source.options(self.categories))), []).append(number)
        sources = list(self.sources.values())
        for (table, *_), numbers in alike.items():
            yield sources[numbers[0]], used(table, numbers), sources[numbers[0]].options(self.categories)


def used(table: str, numbers: list[int]) -> Sql:
    """The rows of these sources that were not left out."""
    return Sql(f"(select * from {table} where left_out is null and source in ({literal(numbers)}))")
