"""Says where inputs' ids fail to meet, and why that is likely to be."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding import Bound
from pysuba.evidence.inputs import Inputs
from pysuba.evidence.scans import spelled_by
from pysuba.model.file import Model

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
    ids: int
    first: str
    last: str
    near: str | None


def require_shared_id(db: Engine, ours: Bound, theirs: list[Bound], whose: str, fate: str) -> None:
    """Raises unless an input shares an id with the others, called `whose`. `fate` says what became of its rows."""
    whole = replace(ours, table=ours.whole or ours.table)
    [(shared, genes, our_id, their_id)] = db.rows(render("staging/ids/shared_ids", ours=[whole], theirs=theirs))
    if our_id is None:
        raise PysubaError(f"{ours.what} has no usable row: it {fate}. Mend it, or remove it.")
    if not shared:
        advice = _MERGE if genes else _ALIASES
        if ours.table.format in ("mitab", "biogrid", "gaf"):
            advice += " The file may also have yours: choose them with namespace."
        raise PysubaError(f"{ours.what} shares no id with {whose} ({our_id} against {their_id}).\n{advice}")


def about_ids(db: Engine, model: Model, inputs: Inputs) -> Iterator[str]:
    """Notices about the ids that miss the universe. The inputs' files must not have been released yet."""
    named = [bound for bound in (*inputs.sources.values(), inputs.gold) if bound and bound not in inputs.scored]
    misses = _misses(db, spelled_by(inputs, named)) if named else {}
    notable = [bound for bound in named if _is_notable(misses.get(bound.number, []))]
    if reread := [bound for bound in notable if bound.is_filtered or bound.table.left_out]:
        again = _misses(db, render("staging/ids/spelled_by", reread=reread))
        misses |= {bound.number: again.get(bound.number, []) for bound in reread}
    alike: dict[str, list[str]] = {}  # sources often share their ids, and so their notice
    for bound in notable:
        if _is_notable(misses[bound.number]):
            alike.setdefault(_described(db, misses[bound.number]), []).append(bound.what)
    for words, whats in alike.items():
        yield f"In {listing(whats)}, {words}"
    if inputs.aliases:
        mentions = spelled_by(inputs, [bound for bound in inputs.all if bound is not inputs.aliases])
        if names := [name for (name,) in db.rows(render("staging/ids/ambiguous", mentions=mentions))]:
            yield f"Rows were left out where aliases could mean several proteins: {listing(names, 10)}."


def _misses(db: Engine, mentions: Sql) -> dict[int, list[Miss]]:
    """Each input's misses, the most numerous first."""
    misses: dict[int, list[Miss]] = {}
    for number, *miss in db.rows(render("staging/ids/outside", mentions=mentions)):
        misses.setdefault(number, []).append(Miss(*miss))
    return misses


def _is_notable(misses: list[Miss]) -> bool:
    """Whether many ids miss, or any miss in a way that a key would mend."""
    missing = sum(miss.missing for miss in misses)
    return any(miss.reason == "isoform" for miss in misses) or bool(misses and missing >= MANY * misses[0].ids)


def _described(db: Engine, misses: list[Miss]) -> str:
    missing, main = sum(miss.missing for miss in misses), misses[0]
    examples = ", ".join(dict.fromkeys(id for miss in misses[:2] for id in (miss.first, miss.last)))
    sentences = [f"{missing:,} of {main.ids:,} ids are outside the universe, such as {examples}."]
    for reason, (difference, advice) in _NEAR_MISSES.items():
        if near := [miss for miss in misses if miss.reason == reason and (reason == "isoform" or miss is main)]:
            count, example = sum(miss.missing for miss in near), f"{near[0].first} against {near[0].near}"
            sentences.append(f"{count:,} ids miss the universe only by {difference} ({example}). {advice}")
    if not main.reason and missing >= MANY * main.ids:
        [(kind, example)] = db.rows(render("staging/ids/universe_kind"))
        if kind == main.kind:
            sentences.append("They look like its own, so it may just lack them, or they may be another organism's.")
        else:
            sentences.append(f"They are mostly {main.kind}, and it has {kind}, such as {example}. {_ALIASES}")
    return " ".join(sentences)
