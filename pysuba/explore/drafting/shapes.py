"""Works out what one row of each input is about, and which columns name its proteins and locations."""

import re
from contextlib import suppress
from itertools import combinations
from statistics import mode

from pysuba.engine.database import Database
from pysuba.errors import PysubaError
from pysuba.evidence.binding.id_columns import complex_columns, is_named_as_id
from pysuba.evidence.binding.roles import RoleFinder
from pysuba.explore.drafting.given import Given, Shape, words
from pysuba.explore.drafting.numbers import is_a_fact
from pysuba.explore.drafting.overlaps import Overlaps
from pysuba.io.readers.complexes import sort_of_id
from pysuba.model.categories import PRESETS, Categories
from pysuba.model.inputs import Form, Input

_SHAPES: dict[str | None, Shape] = {"aliases": "aliases", "orthologues": "orthologues"}
_LOCATION_NAME = re.compile(r"marker|locali[sz]ation|location|compartment|organelle")
_OTHER_ID_NAME = re.compile(r"^name$|gene name$|symbol|synonyms|entrez")  # beside the id of a known format
_ID_WORD = re.compile(r"\b(ids?|gene|protein|entrez|node|bait|prey|accession)\b")
_END_OF_A_PAIR = re.compile(
    r"^(.*(?:interactor|partner|prot|gene|node|id|name|symbol|orf|locus|uniprot).*) [ab12uvxy]$"
)
_ORTHOLOGUES = re.compile(r"ortholog|homolog|\b(rbh|blast|best hits?)\b")
FEW_WORDS = 6  # so few distinct cells are a column's vocabulary, not proteins
ENOUGH_ROWS = 10  # for two columns to show that they hold different sorts of id


def candidate_ids(given: Given) -> list[str]:
    """The columns that may name proteins. It also notes those that name locations."""
    table, contents = given.table, given.contents
    if table.kind:
        given.roles = dict(table.roles)
        given.shape = _SHAPES.get(table.kind) or _shape_of(given)
        given.locations = given.columns_of("location")
        if "id" in given.roles and given.shape in ("proteins", "complexes"):
            others = [name for name in given.spare if _OTHER_ID_NAME.search(words(name).removesuffix(" ids"))]
            given.other_ids = [{"id": name} for name in others]
        return [*given.ids, *given.columns_of("alias"), *(ids["id"] for ids in given.other_ids)]
    given.locations = []
    given.locations = [name for name in given.spare if _holds_locations(given, name)]
    stated = [name for role in ("id", "a", "b", "alias", "orthologue") if (name := given.named(role))]
    leading = given.spare[:2] if table.headerless or contents.holds_integers(next(iter(table.columns))) else []
    leading = [name for name in leading if not is_a_fact(name)]
    return [
        name
        for name in table.columns
        if name in stated
        or (name in given.spare and contents.holds_names(name))
        or (name in given.spare and (name in leading or _ID_WORD.search(words(name))) and contents.holds_integers(name))
    ]


def settle_shape(db: Database, given: Given, ids: list[str], overlaps: Overlaps) -> None:
    """Gives a plain table its shape, and the roles that go with it. `ids` are its `candidate_ids`."""
    if given.table.kind:
        return
    if roles := _complexes(db, given):
        given.roles = roles
    elif roles := _links(given, ids, overlaps):
        given.roles, given.shape = roles, "orthologues" if "orthologue" in roles else "aliases"
        return
    elif pairs := _pairs(given, ids, overlaps):
        given.roles, *given.other_ids = (dict(zip("ab", pair, strict=True)) for pair in pairs)
    elif id := _id(db, given, ids):
        given.roles = {"id": id}
    given.shape = _shape_of(given)
    if given.shape != "proteins":
        given.locations = []
    if "id" in given.roles:
        given.other_ids = [{"id": name} for name in ids if name in given.spare and _could_be_the_id(given, name)]


def usual_sort_of_id(given: Given, column: str) -> str | None:
    return mode(map(sort_of_id, given.contents.cells(column) or [""]))


def _shape_of(given: Given) -> Shape:
    return "pairs" if "a" in given.roles else "complexes" if "complex" in given.roles else "proteins"


def _holds_locations(given: Given, column: str) -> bool:
    """A column that is named for locations may have many words of its own, as a parasite's markers do."""
    if given.holds_numbers(column):  # a SET is a number
        return "table" in given.keys and column == given.named("location")
    share, tally = given.contents.share_of_locations(column, Categories(PRESETS["suba6"])), given.contents.tally(column)
    if _LOCATION_NAME.search(column.lower()):
        return share > 0 or not tally.rows or ("marker" in column.lower() and 3 < tally.distinct < tally.rows / 3)
    return share > 0.5


def _complexes(db: Database, given: Given) -> dict[str, str]:
    if given.table.headerless:
        return {} if given.locations else {role: names[0] for role, names in complex_columns(given.contents).items()}
    if not given.named("complex") or (given.named("a") and given.named("b")):
        return {}
    if given.locations and "complex" not in given.name:  # markers, with a remark on each
        return {}
    with suppress(PysubaError):
        return _found(db, given, Form(("id", "complex")))
    return {}


def _found(db: Database, given: Given, form: Form) -> dict[str, str]:
    """The roles that a run would find by itself."""
    _, roles = RoleFinder(db, given.name, Input(table=given.keys.get("table")), given.table).choose([form])
    return {role: columns[0] for role, columns in roles.items()}


def _id(db: Database, given: Given, ids: list[str]) -> str | None:
    with suppress(PysubaError):
        if (found := _found(db, given, Form(("id",)))["id"]) in ids:
            return found
    likely = [name for name in ids if _could_be_the_id(given, name)]
    return min(likely or ids, key=lambda name: not is_named_as_id(name), default=None)


def _could_be_the_id(given: Given, column: str) -> bool:
    contents = given.contents
    if contents.holds_integers(column):
        return bool(given.table.headerless or _ID_WORD.search(words(column))) and not contents.counts_rows(column)
    return is_named_as_id(column) or 2 * contents.tally(column).distinct > contents.tally(column).rows


def _pairs(given: Given, ids: list[str], overlaps: Overlaps) -> list[tuple[str, str]]:
    """The two ends of an edge list: by their names, or else as the columns that share the most ids."""
    if named := _named_pairs(given, ids):  # Baits by gene and preys by accession would never meet.
        return [(a, b) for a, b in named if overlaps.meet(overlaps.of(given, [a]), overlaps.of(given, [b]))] or named
    if given.locations:
        return []
    shared = {
        (one, other): overlaps.shared(overlaps.of(given, [one]), overlaps.of(given, [other]))
        for one, other in combinations(ids, 2)
        if _may_be_ends(given, one, other)
    }
    best = max(shared, key=lambda pair: shared[pair], default=None)
    if best and shared[best] > FEW_WORDS and overlaps.meet(overlaps.of(given, best[:1]), overlaps.of(given, best[1:])):
        return [best]
    first = tuple(given.spare[:2])
    is_bare = len(given.spare) == 2 or (len(given.spare) == 3 and given.holds_numbers(given.spare[2]))
    if first in shared and (given.table.headerless or (is_bare and not any(map(is_named_as_id, first)))):
        return [(first[0], first[1])]
    return []


def _named_pairs(given: Given, ids: list[str]) -> list[tuple[str, str]]:
    found = [(given.named("a"), given.named("b"))]
    preys = [name for name in ids if re.search(r"\b(prey|interactor|partner)", words(name))]
    found += [(bait, prey) for bait in ids if re.search(r"\b(bait|target)", words(bait)) for prey in preys]
    stems = {name: end[1] for name in ids if (end := _END_OF_A_PAIR.match(words(name)))}
    found += [(one, other) for one, other in combinations(stems, 2) if stems[one] == stems[other]]
    return list(dict.fromkeys((a, b) for a, b in found if a in ids and b in ids and a != b))


def _may_be_ends(given: Given, one: str, other: str) -> bool:
    """Two names for each protein agree row by row, and a number beside a name is a score."""
    contents = given.contents
    rows = list(zip(contents.cells(one), contents.cells(other), strict=False))
    agree = 2 * sum(a.upper() == b.upper() for a, b in rows) > len(rows)
    return not agree and contents.holds_integers(one) == contents.holds_integers(other)


def _links(given: Given, ids: list[str], overlaps: Overlaps) -> dict[str, str]:
    """The roles of a table that leads from ids of one sort to another. Unless named, it counts as aliases for now."""
    names = [name for name in ids if not given.contents.holds_integers(name) or _could_be_the_id(given, name)]
    if given.locations or len(names) < 2 or len(given.table.columns) > 12:
        return {}
    id = given.named("id") or names[0]
    rest = [name for name in names if name != id]
    for name in rest:
        if name == given.named("alias"):
            return {"id": id, "alias": name}
        if _ORTHOLOGUES.search(words(name)):
            return {"id": id, "orthologue": name}
    if _ORTHOLOGUES.search(words(given.name)):
        return {"id": id, "orthologue": rest[0]}
    is_bare = given.spare == [id, rest[0]] and len(given.contents.cells(id)) >= ENOUGH_ROWS
    if not is_bare or _named_pairs(given, ids) or overlaps.meet(overlaps.of(given, [id]), overlaps.of(given, rest)):
        return {}
    sorts = {usual_sort_of_id(given, name) for name in (id, rest[0])}
    is_varied = all(_could_be_the_id(given, name) or given.contents.is_mostly_distinct(name) for name in (id, rest[0]))
    return {"id": id, "alias": rest[0]} if len(sorts) == 2 and is_varied else {}
