"""Makes the inputs meet: picks each one's sort of id, and says which are about another organism."""

from collections.abc import Iterable

from pysuba.engine.database import Database
from pysuba.explore.drafting.given import Given
from pysuba.explore.drafting.overlaps import Lists, Overlaps
from pysuba.explore.drafting.reading import Reader, by_species
from pysuba.explore.drafting.shapes import candidate_ids, settle_shape

CLEARLY_MORE = 1.5  # times as many shared ids, for another column or namespace to replace the usual one
MOST_SHARED = 0.8  # With this much of a column found elsewhere, a first row that is not found is a header.


def linked(db: Database, reader: Reader, inputs: list[Given]) -> tuple[list[Given], Overlaps]:
    """The inputs in the same order, each with its shape and the ids that meet the others best."""
    overlaps = _surveyed(db, inputs, [])
    readings = {given: by_species(given) for given in inputs}
    variants = []
    for given in inputs:
        others = overlaps.of_all(other for other in inputs if other is not given)
        found = list(reader.variants(given, meets_others=overlaps.meet(overlaps.of(given), others))) if others else []
        readings[given] += found
        variants += found
    every = [reading for found in readings.values() for reading in found]
    if every != inputs:
        overlaps = _surveyed(db, variants, [reading for reading in every if reading not in variants])
    chosen: dict[Given, Given] = {}
    for given in sorted(inputs, key=lambda given: (len(readings[given]) + len(given.other_ids), given.name)):
        chosen[given] = _best(readings[given], overlaps, overlaps.of_all(chosen.values()))
    return [chosen[given] for given in inputs], overlaps


def _surveyed(db: Database, unshaped: list[Given], shaped: list[Given]) -> Overlaps:
    candidates = {given: candidate_ids(given) for given in unshaped}
    columns = [(given, column) for given, found in candidates.items() for column in found]
    for given in shaped:
        others = [column for ids in given.other_ids for column in ids.values()]
        columns += [(given, column) for column in (*given.ids, *given.columns_of("alias"), *others)]
    overlaps = Overlaps(db, columns)
    for given, ids in candidates.items():
        settle_shape(db, given, ids, overlaps)
    return overlaps


def _best(readings: list[Given], overlaps: Overlaps, theirs: Lists) -> Given:
    """The first reading and its usual ids, unless others clearly meet the rest better."""
    best, best_ids = readings[0], dict[str, str]()
    most = overlaps.shared(overlaps.of(best), theirs)
    for given in readings:
        for ids in ({}, *given.other_ids):
            ours = overlaps.of(given, ids.values() or None)
            shared, size = overlaps.shared(ours, theirs), overlaps.size(ours)
            drops_a_header = given.keys.get("header") and not ids and size < overlaps.size(overlaps.of(readings[0]))
            if shared > CLEARLY_MORE * most or (drops_a_header and shared == most >= MOST_SHARED * size):
                best, best_ids, most = given, ids, shared
    if best_ids:
        best.other_ids = [*best.other_ids, {role: best.roles[role] for role in best_ids}]
        best.roles = best.roles | best_ids
    return best


def mark_other_organism(inputs: list[Given], overlaps: Overlaps, ours: Iterable[Given]) -> None:
    """Sets `via` on each input that names the far side of a table of orthologues. `ours` are on the near side."""
    evidence = [given for given in inputs if given.shape not in ("aliases", "orthologues")]
    for table in inputs:
        if table.shape == "aliases" and not table.table.kind and not table.named("alias"):
            _reconsider(table, evidence, overlaps)
        if table.shape != "orthologues" or len(table.ids) != 2:
            continue
        sides = [overlaps.of(table, [column]) for column in table.ids]
        met = [[given for given in evidence if _is_nearer(overlaps, given, *order)] for order in (sides, sides[::-1])]
        if not met[1] or (met[0] and any(given in met[1] for given in ours)):
            table.roles = {"id": table.roles["orthologue"], "orthologue": table.roles["id"]}
            met.reverse()
        for given in met[1]:
            given.via = given.via or table


def _is_nearer(overlaps: Overlaps, given: Given, side: Lists, other_side: Lists) -> bool:
    return overlaps.shared(overlaps.of(given), side) > overlaps.shared(overlaps.of(given), other_side)


def _reconsider(table: Given, evidence: list[Given], overlaps: Overlaps) -> None:
    """Two unnamed columns of ids are orthologues if one meets no other input, or if both repeat their ids."""
    theirs = overlaps.of_all(evidence)
    tallies = [table.contents.tally(column) for column in table.ids]
    is_many_to_many = all(tally.distinct < 0.9 * tally.rows for tally in tallies)
    if is_many_to_many or sum(overlaps.meet(overlaps.of(table, [column]), theirs) for column in table.ids) == 1:
        table.shape, table.roles = "orthologues", dict(zip(("id", "orthologue"), table.ids, strict=True))
