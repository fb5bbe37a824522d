"""Says where inputs' ids fail to meet, and why that is likely to be."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from pysuba.engine.base import Engine
from pysuba.engine.templates import render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.binding.inputs import Inputs
from pysuba.evidence.ids.scans import seen_in
from pysuba.model.file import Model
from pysuba.model.inputs import Form

_MERGE = 'To count isoforms as their gene, set isoforms = "merge" in the model file.'
_ALIASES = "If these are different kinds of identifier, map one onto the other with [aliases]."
_NEAR_MISSES = {
    "isoform": ("an isoform", _MERGE),
    "case": ("letter case", 'To match them, set case = "ignore".'),
    "prefix": ("a prefix", "To match them, map one onto the other with [aliases]."),
}
MANY = 0.25  # the share of an input's ids that must miss the universe to be worth a notice


class Miss(NamedTuple):
    """A row of sql/staging/ids/outside.sql."""

    reason: str
    kind: str
    missing: int
    first: str
    last: str
    near: str | None


def require_shared_id(db: Engine, ours: Bound, theirs: list[Bound], whose: str, fate: str) -> None:
    """Raises unless an input shares an id with the others, called `whose`. `fate` says what became of its rows."""
    ours, theirs = ours.in_our_ids, [other.in_our_ids for other in theirs]
    whole = replace(ours, table=ours.whole or ours.table)
    [(shared, genes, our_id, their_id)] = db.rows(render("staging/ids/shared_ids", ours=[whole], theirs=theirs))
    if our_id is None:
        raise PysubaError(f"{ours.what} has no usable row: it {fate}. Mend it, or remove it.")
    if not shared:
        advice = _MERGE if genes else _ALIASES
        if ours.table.format in ("mitab", "biogrid", "gaf"):
            advice += " The file may also have yours: choose them with namespace."
        raise PysubaError(f"{ours.what} shares no id with {whose} ({our_id} against {their_id}).\n{advice}")


def require_orthologues(db: Engine, source: Bound, via: Bound) -> None:
    """Raises unless some id of a source is an orthologue in its table."""
    orthologues = replace(via, form=Form(("orthologue",)))
    require_shared_id(db, replace(source, via=None), [orthologues], "the orthologues in its via", "has no id")


def about_ids(db: Engine, model: Model, inputs: Inputs) -> Iterator[str]:
    """Notices about the ids that miss the universe. The inputs' files must not have been released yet."""
    named = [bound for bound in (*inputs.sources.values(), inputs.gold) if bound and bound not in inputs.scored]
    named = [bound for bound in named if not bound.via]  # whose ids are another organism's
    sizes = _suspects(db, model, inputs, named, only_used=False)
    if any(bound.may_leave_rows_out for bound in sizes):
        sizes = _suspects(db, model, inputs, list(sizes), only_used=True)
    if sizes:
        yield from _about_misses(db, inputs, sizes)
    if inputs.aliases and (names := _ambiguous(db, inputs)):
        yield f"Rows were left out where aliases could mean several proteins: {listing(names, 10)}."


def _suspects(db: Engine, model: Model, inputs: Inputs, named: list[Bound], *, only_used: bool) -> dict[Bound, int]:
    """The inputs whose misses are worth a closer look, each with its number of proteins."""
    if not named:
        return {}
    seen = seen_in(inputs, named, only_used=only_used)
    counts = db.rows(render("staging/ids/missing", merge=model.isoforms == "merge", **seen))
    return {inputs.all[number]: ids for number, missing, ids, isoforms in counts if missing >= MANY * ids or isoforms}


def _ambiguous(db: Engine, inputs: Inputs) -> list[str]:
    """The ambiguous aliases in rows that would otherwise have been used."""
    others = [bound for bound in inputs.all if bound is not inputs.aliases]
    found = db.rows(render("staging/ids/ambiguous", **seen_in(inputs, others)))
    having = [inputs.all[number] for number in sorted({number for number, _ in found})]
    if any(bound.may_leave_rows_out for bound in having):
        found = db.rows(render("staging/ids/ambiguous", **seen_in(inputs, having, only_used=True)))
    return sorted({id for _, id in found})


def _about_misses(db: Engine, inputs: Inputs, sizes: dict[Bound, int]) -> Iterator[str]:
    """One notice for each likely reason, with the inputs that it bears on."""
    by_input: dict[Bound, list[Miss]] = {}
    for number, *miss in db.rows(render("staging/ids/outside", **seen_in(inputs, list(sizes), only_used=True))):
        by_input.setdefault(inputs.all[number], []).append(Miss(*miss))
    universe = cache(lambda: db.rows(render("staging/ids/universe_kind"))[0])
    found: dict[str, list[str]] = {}
    for bound, misses in by_input.items():
        what, main, missing = bound.what, misses[0], sum(miss.missing for miss in misses)
        is_many = missing >= MANY * sizes[bound]
        for reason, (difference, advice) in _NEAR_MISSES.items():
            near = [miss for miss in misses if miss.reason == reason]
            if near and (reason == "isoform" or (is_many and reason == main.reason)):
                count, example = sum(miss.missing for miss in near), f"{near[0].first} against {near[0].near}"
                words = f"in {what}, {count:,} ids miss the universe only by {difference} ({example})"
                found.setdefault(advice, []).append(words)
        if is_many and not main.reason:
            examples = " and ".join(dict.fromkeys((main.first, main.last)))
            words = f"in {what}, {missing:,} of {sizes[bound]:,} ids are outside the universe, such as {examples}"
            found.setdefault(_likely_reason(main.kind, *universe()), []).append(words)
    for reason, clauses in found.items():
        yield f"I{'; '.join(clauses)[1:]}. {reason}"


def _likely_reason(kind: str, universe_kind: str, example: str) -> str:
    if kind == universe_kind:
        return "They look like its own, so it may just lack them, or they may be another organism's."
    return f"They are mostly {kind}, and it has {universe_kind}, such as {example}. {_ALIASES}"
