"""Picks the gold standard. It is never a predictor, and markers are never anything else."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.evidence.binding.labels import label_column, names_negatives
from pysuba.explore.drafting import numbers
from pysuba.explore.drafting.given import Given, words
from pysuba.model.categories import PRESETS, Categories
from pysuba.model.inputs import Input

_GOLD_NAME = re.compile(
    r"gold|marker|truth|curated|asure|\b(ref(erence)?s?|known|labels?|labell?ed|train(ing)?|standard|benchmark|verified"
    r"|validated|confirmed|pos(itives?)?|prs|gsp|swiss ?prot)\b"
)
_PREDICTOR_NAME = re.compile(
    r"pred|psort|targetp|signalp|loc$|\b(tool|calls?|subacon|consensus|results?|output|svm|localizer|mitoprot|tmhmm)\b"
)
_CURATED = ("uniprot", "gaf", "atlas", "compartments")  # the best first
SHORT = 0.7  # Labels cover less of the proteins than this.
FEWEST_PLACES = 4  # A list that names fewer locations is more likely one signal's predictor.


@dataclass
class Gold:
    given: Given
    roles: dict[str, Any]
    why: str
    keys: dict[str, Any] = field(default_factory=dict)
    negatives: Given | None = None


def is_named_as_gold(name: str) -> bool:
    return bool(_GOLD_NAME.search(words(name))) and not _PREDICTOR_NAME.search(words(name))


def marker_column(given: Given) -> str | None:
    """The markers of a plain table: by their name, or as its one sparse column of locations beside a profile."""
    if given.table.kind or given.is_in_layout:
        return None
    named = [name for name in given.locations if is_named_as_gold(name)]
    if not named and numbers.measurements(given) and not numbers.probabilities(given):
        named = [name for name in given.locations if not numbers.is_a_classifiers(name)]
        named = named if len(named) == 1 and _is_sparse(given, named[0]) else []
    return min(named, key=lambda name: ("marker" not in name.lower(), len(name)), default=None)


def _is_sparse(given: Given, column: str) -> bool:
    """Whether many proteins have no location there, as with markers and unlike with a classifier's calls."""
    places = Categories(PRESETS["suba6"])
    placed = sum(rows for cell, rows in given.contents.tally(column).commonest.items() if not places.means_none(cell))
    return placed < SHORT * given.size


def for_locations(inputs: list[Given]) -> Gold | None:
    stated = [given for given in inputs if given.is_gold]
    lists = [given for given in stated or inputs if given.locations and given.ids and not given.via]
    lists.sort(key=lambda given: (-given.size, given.name))
    plain = [given for given in lists if not given.table.kind and not _is_predicted(given)]
    curated = [given for given in lists if given.table.may_be_gold]
    curated.sort(key=lambda given: [*_CURATED, given.table.format].index(given.table.format))
    choices = [
        ([given for given in plain if is_named_as_gold(given.name)], "its name suggests a gold standard"),
        ([given for given in lists if marker_column(given)], "it has a column of markers"),
        (curated, "its locations are curated or observed"),
        (lists if stated else _unnamed_reference(plain, inputs), "it is a short list of locations, with no scores"),
    ]
    for found, why in choices:
        if found:
            return Gold(found[0], {"id": found[0].roles["id"], "location": _labels(found[0])}, "" if stated else why)
    return None


def _labels(given: Given) -> str:
    return marker_column(given) or min(
        given.locations, key=lambda name: (name != given.named("location"), numbers.is_a_classifiers(name))
    )


def _is_predicted(given: Given) -> bool:
    by_name = _PREDICTOR_NAME.search(words(given.name)) or given.is_in_layout
    return bool(by_name or all(map(numbers.is_a_classifiers, given.locations)) or numbers.probabilities(given))


def _unnamed_reference(plain: list[Given], inputs: list[Given]) -> list[Given]:
    """The one list that places far fewer proteins than the evidence covers, each of them somewhere, without scores."""
    others = [given for given in inputs if given.shape in ("proteins", "pairs")]
    found = []
    for given in plain:
        tally = given.contents.tally(given.locations[0])
        is_bare = len(given.locations) == 1 and not numbers.score(given) and not given.named("paper")
        is_short = any(given.size < SHORT * other.size for other in others)
        is_alone = not any(other.locations or numbers.probabilities(other) for other in others if other is not given)
        is_full = tally.distinct >= FEWEST_PLACES and tally.rows >= given.contents.tally(given.ids[0]).rows
        if is_bare and ((is_short and is_full) or (is_alone and len(others) > 1 and not any(map(_is_a_list, others)))):
            found.append(given)
    return found if len(found) == 1 else []


def _is_a_list(given: Given) -> bool:
    return given.shape == "proteins" and not given.locations and not given.spare


def for_pairs(db: Database, inputs: list[Given]) -> Gold | None:
    stated = [given for given in inputs if given.is_gold]
    usable = [given for given in inputs if given.shape in ("pairs", "complexes") and not given.via]
    negatives = [given for given in usable if lists_negatives(given) and not _label(db, given)]
    usable = [given for given in usable if given not in negatives and (given.is_gold or not stated)]
    usable.sort(key=lambda given: (-given.size, given.name))
    named = [given for given in usable if is_named_as_gold(given.name) and _may_be_labels(db, given)]
    choices = [
        (sorted(named, key=lambda given: given.shape != "pairs" or not negatives), "its name suggests a gold standard"),
        ([given for given in usable if given.shape == "complexes"], "it is a catalogue of complexes"),
        ([given for given in usable if _label(db, given)], "it has labels"),
        (usable if stated else [], ""),
    ]
    given, why = next(((found[0], why) for found, why in choices if found), (None, ""))
    if given is None:
        return _numbered_complexes(stated or inputs)
    why = "" if stated else why
    if given.shape == "complexes":
        return Gold(given, {role: given.roles[role] for role in ("id", "complex")}, why)
    gold = Gold(given, {role: given.roles[role] for role in "ab"}, why)
    if label := _label(db, given):
        gold.roles["label"] = label
    elif negatives and "file" in negatives[0].keys:
        gold.negatives = min(negatives, key=lambda given: given.name)
        gold.keys["negatives"] = gold.negatives.keys["file"]
    return gold


def _numbered_complexes(inputs: list[Given]) -> Gold | None:
    """Beside a network, a table of proteins and one repeated name or number lists complexes, if not families."""
    for given in sorted(inputs, key=lambda given: given.name):
        others = [name for name in given.table.columns if name not in given.ids]
        if given.shape == "proteins" and len(given.ids) == len(others) == 1 and not given.locations:
            tally, name = given.contents.tally(others[0]), words(f"{given.name} {others[0]}")
            is_a_score = given.holds_numbers(others[0]) and not given.contents.holds_integers(others[0])
            if 1 < tally.distinct <= tally.rows / 2 and not is_a_score and not re.search("famil|ortho", name):
                return Gold(given, given.roles | {"complex": others[0]}, "it seems to list each protein's complex")
    return None


def lists_negatives(given: Given) -> bool:
    return given.shape == "pairs" and names_negatives(given.name)


def _may_be_labels(db: Database, given: Given) -> bool:
    """A scored network is evidence, unless its name leaves no doubt."""
    is_scored = "score" in given.table.roles if given.table.kind else numbers.score(given)
    return (
        given.shape == "complexes" or not is_scored or bool(re.search("gold|positive", given.name) or _label(db, given))
    )


def _label(db: Database, given: Given) -> str | None:
    if given.table.kind or given.shape != "pairs":
        return None
    if given.named("label"):
        return str(given.named("label"))
    with suppress(PysubaError):  # Several columns of flags, or unknown words, are no labels to rely on.
        return next(iter(label_column(db, given.name, Input(), given.table, given.spare, None)), None)
    return None
