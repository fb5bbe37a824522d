"""Refuses evidence that cannot give a sound result, and notes what a user should know about the rest."""

from collections.abc import Iterator

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.binding.inputs import Inputs
from pysuba.evidence.checks.circular import Circularity, circular
from pysuba.evidence.ids.mismatches import about_ids, require_shared_id
from pysuba.evidence.staged import Evidence

FEW_LABELS = 10
SHORT_LIST = 100  # so few entries that a source may well have no row for any
_READ_AS_PAIRS = (
    "It has no header, so it was read as a list of pairs. If it names complexes, say in which column, as in "
    'columns = { id = 1, complex = 2 }. If each line is a complex, set format = "complexes".'
)


class Checks:
    def __init__(self, db: Engine, inputs: Inputs, evidence: Evidence, *, learning: bool) -> None:
        self.db, self.inputs, self.evidence = db, inputs, evidence
        self.gold = inputs.gold if learning else None
        self.learned = [
            bound for name, bound in inputs.sources.items() if self.gold and not evidence.sources[name].fixed
        ]
        self.fates: dict[int, dict[str | None, int]] = {bound.number: {} for bound in inputs.all}
        for number, reason, count in db.rows("select * from pysuba.audit order by source, left_out"):
            self.fates[number][reason] = count

    def run(self) -> list[str]:
        """Raises at the first fault. Otherwise gives the notices."""
        if not self.db.rows("select 1 from pysuba.universe_rows limit 1"):
            raise PysubaError(
                f"there is nothing to score: {self.inputs.scored[0].what} {self._fate(self.inputs.scored[0])}."
            )
        table = self.db.create("labelled_coverage", render("staging/checks/labelled"))
        classes: dict[int, int] = dict(self.db.rows(f"select source, categories from {table}"))
        if self.gold:
            self._check_gold(self.gold, classes)
        self._check_references()
        notices = [*self._check_sources(classes), *self._about_gold()]
        for bound in self.inputs.all:
            notices += [notice for notice in bound.table.notices if notice not in notices]
            if absent := [
                paper for paper in bound.excluded if f"excluded paper {paper}" not in self.fates[bound.number]
            ]:
                notices.append(
                    f"{bound.what} has no usable row from {listing(absent, 20)}, which exclude_papers names."
                )
        return [*notices, *about_ids(self.db, self.evidence.model, self.inputs)]

    def _check_gold(self, gold: Bound, classes: dict[int, int]) -> None:
        if not self.evidence.labelled:
            if any(reason is None or "universe" in reason for reason in self.fates[gold.number]):
                self._require_shared_id(gold, self.inputs.scored, "the universe")
            raise PysubaError(f"the gold standard is empty: it labels nothing in the universe. It {self._fate(gold)}.")
        Circularity(self.db, self.inputs, self.evidence, gold).check(classes)
        # Agreement can stand in for the labels of a class that some source names.
        empty = [name for name in self.evidence.unlabelled_classes if name not in self.evidence.named_classes]
        if empty:
            noun, advice = self.evidence.task.noun, self.evidence.task.advice_for_an_empty_class
            if gold.table.headerless and gold.wanted == ("a", "b"):
                advice = _READ_AS_PAIRS
            raise PysubaError(f"the gold standard has no {noun} of the universe in {listing(empty, 10)}.\n{advice}")

    def _about_gold(self) -> Iterator[str]:
        if not self.gold:
            return
        if self.gold.wanted == ("a", "b"):
            yield "The gold standard has no label column, so its pairs are positive and all others negative."
        [(labelled,)] = self.db.rows("select count(*) from pysuba.labels")
        if 2 * self.evidence.labelled < labelled:
            yield (
                f"Only {self.evidence.labelled:,} of the {labelled:,} gold proteins are in the universe, so the prior "
                "and the weights describe those alone. Add the evidence for the others."
            )
        sizes = self.evidence.class_sizes
        if rare := [
            f"{name} ({sizes.get(name, 0)})" for name in self.evidence.categories if sizes.get(name, 0) < FEW_LABELS
        ]:
            yield f"Few labels stand behind {listing(rare, 10)}."

    def _check_sources(self, classes: dict[int, int]) -> list[str]:
        notices = []
        for bound in self.inputs.sources.values():
            labelled = bound.number in classes
            if self.gold and bound in self.learned:
                if not labelled:
                    self._require_shared_id(bound, [self.gold], "the gold standard")
                    notices.append(
                        f"{bound.what} says nothing of any labelled entry, so nothing is known of its worth."
                    )
            elif not (labelled or self._informs(bound)):
                if len(self.db.rows(f"select 1 from pysuba.entities limit {SHORT_LIST + 1}")) > SHORT_LIST:
                    self._require_shared_id(bound, self.inputs.scored, "the universe")
                elif self.fates[bound.number]:  # the other sources can still show that its ids are of the right kind
                    informing = [other for other in self.inputs.sources.values() if self._informs(other)]
                    self._require_shared_id(bound, [*self.inputs.scored, *informing], "the universe")
                notices.append(f"{bound.what} says nothing of any entry of the universe.")
        return notices

    def _informs(self, bound: Bound) -> bool:
        """Whether a source says anything of any entity of the universe."""
        return bool(self.db.rows(render("staging/checks/informs", source=bound.number)))

    def _check_references(self) -> None:
        found = (
            {row[:2] for row in self.db.rows(render("staging/checks/references"))} if self.inputs.references else set()
        )
        for name, reference in self.inputs.references.items():
            bound = self.inputs.sources[name]
            if empty := [category for category in self.evidence.categories if (bound.number, category) not in found]:
                if reference.origin == bound.origin and reference.wanted == ("a", "b"):
                    raise circular(bound, "its own gold is the same list")
                if reference.ids:
                    self._require_shared_id(bound, [reference], "its own gold")
                raise PysubaError(f"{reference.what} gives no score the label {listing(empty)}. It needs some of each.")

    def _require_shared_id(self, ours: Bound, theirs: list[Bound], whose: str) -> None:
        require_shared_id(self.db, ours, theirs, whose, self._fate(ours))

    def _fate(self, bound: Bound) -> str:
        fate = self.fates[bound.number]
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in fate.items() if reason)
        return f"has {sum(fate.values()):,} rows" + (f" ({reasons})" if reasons else "")
