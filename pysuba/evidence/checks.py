"""Refuses evidence that cannot give a sound result, and notes what a user should know about the rest."""

from typing import TYPE_CHECKING

from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding import Bound
from pysuba.inputs import COMPLEXES
from pysuba.kinds.base import LISTED
from pysuba.templates import render

if TYPE_CHECKING:
    from pysuba.evidence.staging import Staging


def check(staging: "Staging", *, learning: bool) -> None:
    fates: dict[int, dict[str | None, int]] = {bound.number: {} for bound in staging.binder.bound}
    for number, reason, count in staging.db.rows("select * from pysuba.audit order by source, left_out"):
        fates[number][reason] = count
    sizes: dict[str | None, int] = dict(staging.db.rows(render("checks/sizes")))
    if not sizes[None]:
        universe = staging.universe[0]
        raise PysubaError(f"there is nothing to score: {universe.what} {_fate(fates[universe.number])}.")
    if gold := staging.inputs.get("gold") if learning else None:
        _check_gold(staging, gold, sizes, fates[gold.number])
    _check_sources(staging, gold, fates)
    _check_references(staging)
    notices = staging.evidence.notices
    for bound in staging.binder.bound:
        notices += [notice for notice in bound.table.notices if notice not in notices]
        if unmatched := [paper for paper in bound.excluded if f"excluded paper {paper}" not in fates[bound.number]]:
            notices.append(f"{bound.what} has no usable row from {listing(unmatched, 20)}, which exclude_papers names.")
    if "aliases" in staging.inputs and (names := [name for (name,) in staging.db.rows(render("checks/ambiguous"))]):
        notices.append(f"Rows were left out where an alias means several proteins: {listing(names, 10)}.")


def _check_gold(staging: "Staging", gold: Bound, sizes: dict[str | None, int], fate: dict[str | None, int]) -> None:
    if not sizes[""]:
        if any(reason is None or "universe" in reason for reason in fate):
            _require_shared_id(staging, gold, staging.universe, "the universe")
        raise PysubaError(f"the gold standard is empty: it labels nothing in the universe. It {_fate(fate)}.")
    for name, source in staging.model.sources.items():
        if staging.model.task == "location" and _reads_the_same(staging, name) and not source.fixed:
            raise _circular(staging.sources[name])
    if empty := [name for name in staging.evidence.categories if name not in sizes]:
        for name, bound in staging.sources.items():
            if staging.model.task == "interaction" and not staging.model.sources[name].fixed:
                _check_circular(staging, bound, gold)
        advice = {
            "location": "Add gold proteins for it, or list the categories that you have under [categories].",
            "interaction": "It needs both: give labels, complexes, or a list of some but not all of the universe's pairs.",
        }
        entity = "protein" if staging.model.task == "location" else "pair"
        raise PysubaError(
            f"the gold standard has no {entity} of the universe in {listing(empty, 10)}.\n{advice[staging.model.task]}"
        )


def _check_sources(staging: "Staging", gold: Bound | None, fates: dict[int, dict[str | None, int]]) -> None:
    listed = f"select source, labelled, categories from pysuba.coverage where feature = {LISTED}"
    coverage = {number: (labelled, categories) for number, labelled, categories in staging.db.rows(listed)}
    for name, bound in staging.sources.items():
        labelled, categories = coverage.get(bound.number, (0, 0))
        learns = gold is not None and not staging.model.sources[name].fixed
        if gold and learns and categories == 1 and staging.model.task == "interaction":
            _check_circular(staging, bound, gold)
        if labelled or (bound.number in coverage and not learns):
            continue
        if gold and learns:
            _require_shared_id(staging, bound, [gold], "the gold standard", fates[bound.number])
        else:
            _require_shared_id(staging, bound, staging.universe, "the universe", fates[bound.number])
        about = "labelled entry, so its weights rest on smoothing alone" if learns else "entry of the universe"
        staging.evidence.notices.append(f"{bound.what} says nothing about any {about}.")


def _check_references(staging: "Staging") -> None:
    found = {row[:2] for row in staging.db.rows(render("checks/references"))} if staging.references else set()
    for name, reference in staging.references.items():
        bound = staging.sources[name]
        if empty := [category for category in staging.evidence.categories if (bound.number, category) not in found]:
            if reference.origin == bound.origin and reference.wanted == ("a", "b"):
                raise _circular(bound)
            if reference.ids:
                _require_shared_id(staging, bound, [reference], "its own gold")
            raise PysubaError(
                f"{reference.what} gives no score the label {listing(empty)}. It needs some of each class."
            )


def _require_shared_id(
    staging: "Staging", ours: Bound, theirs: list[Bound], whose: str, fate: dict[str | None, int] | None = None
) -> None:
    [(shared, genes, our_id, their_id)] = staging.db.rows(render("checks/shared_ids", ours=[ours], theirs=theirs))
    if our_id is None:
        raise PysubaError(f"{ours.what} has no usable row: it {_fate(fate or {})}. Mend it, or remove it.")
    if not shared:
        advice = (
            'To count isoforms as their gene, set isoforms = "merge" in the model file.'
            if genes
            else "If these are different kinds of identifier, map one onto the other with [aliases]."
        )
        raise PysubaError(f"{ours.what} shares no id with {whose} ({our_id} against {their_id}).\n{advice}")


def _reads_the_same(staging: "Staging", name: str) -> bool:
    bound, gold = staging.sources[name], staging.inputs["gold"]
    same_rows = (bound.origin, bound.table.sql, bound.condition) == (gold.origin, gold.table.sql, gold.condition)
    return same_rows and bound.roles.get("location") == gold.roles["location"]


def _check_circular(staging: "Staging", bound: Bound, gold: Bound) -> None:
    """A source is its own gold standard if it lists just the positives, or was cut from the same rows."""
    if COMPLEXES in (bound.form, gold.form):
        if bound.form == gold.form and bound.origin == gold.origin:
            raise _circular(bound)
        return
    overlap = render("checks/circular", source=staging.coded([bound]), labelled="label" in gold.wanted)
    [(only_in_source, only_in_gold)] = staging.db.rows(overlap)
    if not only_in_source and (not only_in_gold or bound.origin == gold.origin):
        raise _circular(bound)


def _circular(bound: Bound) -> PysubaError:
    return PysubaError(
        f"{bound.what} would be learned from labels that are that same source, which is circular.\n"
        "Use an independent gold standard, remove the source, or fix its parameters (tpr and fpr, or beta)."
    )


def _fate(fate: dict[str | None, int]) -> str:
    reasons = "; ".join(f"{reason}: {count:,}" for reason, count in fate.items() if reason)
    return f"has {sum(fate.values()):,} rows" + (f" ({reasons})" if reasons else "")
