"""Refuses to learn a source from labels that it holds itself, which would make all that it says seem certain."""

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.errors import PysubaError
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.binding.inputs import Inputs
from pysuba.evidence.checks.repeats import MANY, SLIPS, SOME, Repeats
from pysuba.evidence.staged import Evidence
from pysuba.model.inputs import COMPLEXES


class Circularity:
    """Judges the sources that are learned from `gold`, other than those that the model calls independent."""

    def __init__(self, db: Engine, inputs: Inputs, evidence: Evidence, gold: Bound) -> None:
        self.db, self.inputs, self.evidence, self.gold = db, inputs, evidence, gold
        self.judged = {
            name: bound
            for name, bound in inputs.sources.items()
            if not (evidence.sources[name].fixed or evidence.sources[name].independent)
        }

    def check(self, classes: dict[int, int]) -> None:
        """`classes` has, for each source's number, the mask of the classes whose entities it speaks of."""
        for bound in self.judged.values():
            speaks_of_one_class = classes.get(bound.number, 0).bit_count() == 1
            if sign := self._in_its_rows(bound, speaks_of_one_class) or self._in_one_paper(bound):
                raise circular(bound, sign)
        for name, sign in Repeats(self.db, self.evidence).among(list(self.judged)):
            raise circular(self.judged[name], sign)

    def _in_its_rows(self, bound: Bound, speaks_of_one_class: bool) -> str | None:
        """It is the same labels, just the entities that the gold standard lists, or what those were picked from."""
        gold = self.gold
        same_origin = bound.origin == gold.origin
        if "location" in gold.wanted:
            same_rows = (bound.table.sql, bound.condition) == (gold.table.sql, gold.condition)
            same_column = bound.roles.get("location") == gold.roles["location"]
            return "both are one column of one table" if same_rows and same_column else None
        if COMPLEXES in (bound.form, gold.form):
            return "both are one catalogue" if same_origin and bound.form == gold.form else None
        if not (same_origin or speaks_of_one_class):
            return None
        overlap = render("staging/checks/circular", source=self.inputs.coded([bound]), labelled="label" in gold.wanted)
        [(listed, only_in_source, only_in_gold)] = self.db.rows(overlap)
        if not only_in_source and (same_origin or not only_in_gold or listed >= MANY):
            return f"all the {listed:,} {self.evidence.task.noun}s that it lists are gold positives"
        if same_origin and "label" not in gold.wanted and not only_in_gold:
            by_score = "score" in bound.roles and bound.roles["score"].lower() in (gold.condition or "").lower()
            if by_score or all(bound.origin != scored.origin for scored in self.inputs.scored):
                return "the gold positives were picked from its rows"
        return None

    def _in_one_paper(self, bound: Bound) -> str | None:
        """Features add papers up, so a copy that is one paper among many shows only in the rows."""
        least = max(SOME, min(MANY, self.evidence.labelled // 2))
        if self.evidence.labelled < least or not {"id", "location", "paper"} <= set(bound.wanted):
            return None
        reports = next(rows.used for rows in self.evidence.rows.values() if rows.number == bound.number)
        for paper, proteins in self.db.rows(
            render("staging/checks/papers", reports=reports, least=least, share=1 - SLIPS)
        ):
            return (
                f"its paper {paper} gives {proteins:,} proteins their gold labels. exclude_papers would leave that out"
            )
        return None


def circular(bound: Bound, sign: str) -> PysubaError:
    return PysubaError(
        f"{bound.what} repeats the gold standard, so to learn from it would be circular: {sign}.\n"
        "Remove the source, give it predictions that were made without these labels, or fix its parameters.\n"
        "If it owes nothing to the labels and truly is that good, set independent = true on it."
    )
