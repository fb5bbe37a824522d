"""Gives each location a bit, and each cell of locations a mask."""

import json
import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from pysuba.engine.base import Engine
from pysuba.engine.templates import render, rows_of
from pysuba.errors import PysubaError
from pysuba.evidence.binding.bound import Bound
from pysuba.evidence.binding.inputs import Inputs
from pysuba.model.categories import Categories, lookup_keys
from pysuba.model.file import Model

MOST_NAMES_SHOWN = 60  # of one input. Far more than that means that the column holds no locations

Meanings = dict[tuple[int, str], list[str]]  # the locations of each (input, name)


def code_locations(db: Engine, model: Model, inputs: Inputs) -> Categories:
    """The bits follow the gold standard's SET, or else another input's, so that masks mean the same in both."""
    located = [bound for bound in inputs.all if "location" in bound.wanted]
    order = next((bound.members for bound in (inputs.gold, *located) if bound and bound.members), [])
    places = Categories(model.members, model.other_locations, order)
    if not model.task.has_locations:
        places.locations = places.names
    for bound in inputs.all:
        if "label" not in bound.wanted:
            _check_names(bound, model)
    meanings = _look_up(db, located, places) if located else {}
    for name, bound in inputs.sources.items():
        model.sources[name] = model.sources[name].with_values(bound.what, bound.values, places)
    _refuse_misspelt_members(model, places, {location for found in meanings.values() for location in found})
    bits = [(location, 1 << bit) for bit, location in enumerate(places.locations)]
    db.create("locations", rows_of({"location": "varchar", "bit": "bigint"}, bits))
    members = [(name, 1 << bit, member) for bit, name in enumerate(places.names) for member in places.members[name]]
    db.create("categories", render("staging/locations/categories", members=members))
    if located:
        rows = [(*key, location) for key, found in meanings.items() for location in found]
        db.create(
            "cells",
            render("staging/locations/cells", meanings=rows, bits=max(len(places.locations), len(places.names))),
        )
    return places


def _look_up(db: Engine, located: list[Bound], places: Categories) -> Meanings:
    """What each name in each input means. All that are unknown are reported together."""
    inputs = {bound.number: bound for bound in located}
    own_words = {bound.number: lookup_keys(bound.spec.names) for bound in located}
    db.create(
        "location_names",
        render(
            "staging/locations/names",
            located=[bound.only("location") for bound in located],
            own_words=[(number, word) for number, words in own_words.items() for word in words],
        ),
    )
    meanings: Meanings = {}
    unknown: dict[Bound, dict[str, int]] = {}
    for number, name, rows in db.rows(render("staging/locations/name_counts")):
        if (found := places.locations_of(name, own_words[number])) is None:
            unknown.setdefault(inputs[number], {})[name] = rows
        else:
            meanings[number, name] = found
    if unknown:
        raise _unknown_names(unknown, places)
    return meanings


def _unknown_names(unknown: dict[Bound, dict[str, int]], places: Categories) -> PysubaError:
    """The message ends with TOML to paste, in which a name means no location unless it is a slip of the pen."""
    faults, blocks = [], []
    for bound, counts in unknown.items():
        names = sorted(counts, key=lambda name: -counts[name])
        fixes = {name: correction(name, places.meanings) for name in names[:MOST_NAMES_SHOWN]}
        if len(names) == 1:
            hint = f' Did you mean "{fixes[names[0]]}"?' if fixes[names[0]] else ""
            faults.append(f'{bound.what} has the unknown location "{names[0]}".{hint}')
        elif len(names) > len(fixes):
            faults.append(f"{bound.what} has {len(names):,} unknown locations. Is that the right column?")
        else:
            faults.append(f"{bound.what} has {len(names)} unknown locations.")
        heading = f"[{_section(bound)}.names]"
        blocks += ["", f"# Add these to {heading}." if bound.spec.names else heading]
        blocks += [
            f"{_quoted(name)} = {_quoted(fix or '')}  # {counts[name]:,} row{'s' * (counts[name] > 1)}"
            for name, fix in fixes.items()
        ]
    advice = (
        'Paste this at the end of the model file, and give each name its location, or "" for none. '
        "A location of your own goes in one of the [categories], or in other_locations."
    )
    return PysubaError("\n".join([*faults, advice, *blocks]))


def _section(bound: Bound) -> str:
    """Where an input stands in the model file: `the gold of source "x"` gives sources.x.gold."""
    found = re.fullmatch(r'(?:the (\w+) of )?source "(.*)"', bound.what, re.DOTALL)
    if not found:
        return bound.what.strip("[]")
    name = found[2] if re.fullmatch(r"[\w-]+", found[2], re.ASCII) else _quoted(found[2])
    return ".".join(filter(None, ["sources", name, found[1]]))


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def correction(name: str, known: Iterable[str]) -> str | None:
    """The known name that is one slip away. Names that differ more, or in a digit, are of different places."""
    for other in known:
        longest = max(len(name), len(other))
        if longest > 5 and abs(len(name) - len(other)) < 2 and re.findall(r"\d", name) == re.findall(r"\d", other):
            shared = sum(block.size for block in SequenceMatcher(None, name, other).get_matching_blocks())
            if shared >= longest - 1:
                return other
    return None


def _check_names(bound: Bound, model: Model) -> None:
    """An input's `names` must lead to known locations, whether or not any row has the word."""
    for word, meaning in bound.spec.names.items():
        places = Categories(model.members, model.other_locations)
        if places.locations_of(word, {word: meaning}) is None:
            fix = correction(meaning.lower(), places.meanings)
            advice = f'Did you mean "{fix}"?' if fix else 'Give a location or a category, or "" for none.'
            raise PysubaError(f'{bound.what} has "{word}" = "{meaning}" in names, which is no known location. {advice}')


def _refuse_misspelt_members(model: Model, places: Categories, found: set[str]) -> None:
    """A location that no row has, and that is nearly one which rows do have, would quietly leave those rows out."""
    if not isinstance(model.categories, dict):
        return
    homeless = found.difference(*places.members.values())
    spellings = [name for name, location in places.meanings.items() if location in homeless]
    known = Categories({}).meanings
    for category, members in places.members.items():
        for member in members:
            if member not in found and member not in known and (fix := correction(member, spellings)):
                raise PysubaError(f'category "{category}" has "{member}", which no input has. Did you mean "{fix}"?')
