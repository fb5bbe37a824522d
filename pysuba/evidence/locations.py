"""Gives each location a bit, and each cell of locations a mask."""

from difflib import get_close_matches

from pysuba.engine.base import Engine
from pysuba.engine.templates import render, rows_of
from pysuba.errors import PysubaError, suggest
from pysuba.evidence.reading import Inputs
from pysuba.model.categories import Categories
from pysuba.model.file import Model


def code_locations(db: Engine, model: Model, inputs: Inputs) -> Categories:
    """The bits follow the gold standard's SET, or else another input's, so that masks mean the same in both."""
    located = [bound for bound in inputs.all if "location" in bound.wanted]
    order = next((bound.members for bound in (inputs.gold, *located) if bound and bound.members), [])
    places = Categories(model.members, model.other_locations, order)
    if model.task == "interaction":
        places.locations = places.names
    meanings = {}
    if located:
        db.create(
            "location_names", render("staging/location_names", located=[bound.only("location") for bound in located])
        )
        for name, number in db.rows(render("staging/checks/location_names")):
            meanings[name] = places.recognise(name)
            if meanings[name] is None:
                advice = suggest(name, get_close_matches(name, places.meanings, cutoff=0.8) or places.locations, 0.8)
                raise PysubaError(
                    f'{inputs.all[number].what} has the unknown location "{name}". {advice}\n'
                    f'Correct it, add it to one of the [categories], or ignore it with other_locations = ["{name}"].'
                )
    _refuse_misspelt_members(model, places, set(meanings.values()))
    bits = [(location, 1 << bit) for bit, location in enumerate(places.locations)]
    db.create("locations", rows_of({"location": "varchar", "bit": "bigint"}, bits))
    members = [(name, 1 << bit, member) for bit, name in enumerate(places.names) for member in places.members[name]]
    db.create("categories", render("staging/categories", members=members))
    if located:
        width = max(len(places.locations), len(places.names))
        db.create("cells", render("staging/cells", meanings=list(meanings.items()), bits=width))
    return places


def _refuse_misspelt_members(model: Model, places: Categories, found: set[str | None]) -> None:
    """A location that no row has, and that is nearly one which rows do have, would quietly leave those rows out."""
    homeless = [
        location
        for location in found
        if location and not any(location in members for members in places.members.values())
    ]
    for category, members in places.members.items() if isinstance(model.categories, dict) else ():
        for member in set(members) - found - Categories({}).meanings.keys():
            if close := get_close_matches(member, homeless, n=1, cutoff=0.8):
                raise PysubaError(
                    f'category "{category}" has "{member}", which no input has. Did you mean "{close[0]}"?'
                )
