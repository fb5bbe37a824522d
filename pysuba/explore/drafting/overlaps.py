"""Counts the ids that columns share, which shows what a table is and how it can meet the others."""

from collections.abc import Iterable

from pysuba.engine.database import Database
from pysuba.engine.templates import Sql, render
from pysuba.explore.drafting.given import Given

Lists = set[int]  # columns of ids, by their numbers
MERGING_HELPS = 0.1  # the share of a column's isoforms that must then meet their gene


class Overlaps:
    def __init__(self, db: Database, columns: Iterable[tuple[Given, str]]) -> None:
        self._db = db
        lists = list(dict.fromkeys(_list_of(given, column) for given, column in columns))
        self._numbers = {key: number for number, key in enumerate(lists)}
        self._counts: list[tuple[Lists, int]] = []
        if lists:
            db.create("drafted_ids", render("explore/drafting/ids", lists=lists))
            self._counts = [(set(found), genes) for found, genes in db.rows(render("explore/drafting/overlaps"))]

    def of(self, given: Given, columns: Iterable[str] | None = None) -> Lists:
        """Some columns of an input, or else those that name its proteins."""
        return {self._numbers[_list_of(given, column)] for column in (given.ids if columns is None else columns)}

    def of_all(self, inputs: Iterable[Given]) -> Lists:
        return {number for given in inputs for number in self.of(given)}

    def shared(self, ours: Lists, theirs: Lists) -> int:
        """How many ids are in one of our columns and in one of theirs."""
        return sum(genes for lists, genes in self._counts if lists & ours and lists & theirs)

    def size(self, ours: Lists) -> int:
        return self.shared(ours, ours)

    def meet(self, ours: Lists, theirs: Lists) -> bool:
        """Whether they share more than the few ids that chance would give."""
        return 20 * self.shared(ours, theirs) > min(self.size(ours), self.size(theirs))

    def isoform_to_merge(self, lists: Lists) -> str | None:
        """An isoform whose gene another of these columns names, if many do."""
        rows = self._db.rows(render("explore/drafting/isoforms", lists=sorted(lists))) if lists else []
        return next((example for isoforms, meeting, example in rows if meeting >= MERGING_HELPS * isoforms), None)


def _list_of(given: Given, column: str) -> tuple[Sql, str, Sql]:
    """A `where` here is one that init wrote itself."""
    return given.table.sql, column, Sql(given.keys.get("where", "true"))
