"""Finds the sources that can point to locations which a model's own categories leave out."""

from typing import NamedTuple

from pysuba.evidence.staged import Evidence, SourceRows
from pysuba.model.categories import NO_LOCATION

OUTSIDE = "outside"  # the kind of the derived source


class Voter(NamedTuple):
    """A source whose rows say where proteins are, as sql/derived/outside.sql reads it."""

    name: str
    rows: SourceRows
    columns: list[tuple[int, int]]  # if each location has one: its place, and 1 if no category holds it
    is_weighted: bool  # whether a row's score is the chance of its location


def votes_outside(evidence: Evidence) -> dict[str, object]:
    """All that sql/derived/outside.sql reads, or nothing if no source could point outside."""
    places = evidence.places
    bits = {location: 1 << bit for bit, location in enumerate(places.locations) if location != NO_LOCATION}
    inside = {location for members in places.members.values() for location in members}
    voters = []
    for name, source in evidence.model.sources.items():
        if {"id", "location"} <= {*source.template.required, *source.template.optional}:
            masks = [places.masks(column, source.names) for column in source.value_names]
            columns = [(place, int(bool(found and not found[1]))) for place, found in enumerate(masks, 1)]
            voters.append(Voter(name, evidence.rows[name], columns, source.family == "beta"))
    outside = sum(bit for location, bit in bits.items() if location not in inside)
    return {"voters": voters, "outside": outside, "located": sum(bits.values())} if voters and outside else {}
