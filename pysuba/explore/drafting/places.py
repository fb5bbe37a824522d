"""Chooses categories that suit the organism and the gold standard, and settles the names that are not known."""

import re
from collections import Counter
from collections.abc import Iterable

from pysuba.engine.database import Database
from pysuba.engine.templates import render
from pysuba.errors import PysubaError, listing
from pysuba.evidence.binding.binder import Binder
from pysuba.evidence.locations import correction
from pysuba.explore.drafting.text import Draft, Section
from pysuba.model.categories import NO_LOCATION, PRESETS, RESERVED, Categories, plain
from pysuba.model.file import input_of
from pysuba.model.inputs import Form

_IDS = {  # as they start, in capitals
    "plant": r"AT[1-5CM]G\d{5}|(LOC_)?OS\d\d[GT]\d{5}|ZM\d{5}|GRMZM|SOLYC|GLYMA|TRAES|HORVU|POTRI|BRADI|SOBIC"
    r"|MEDTR|CRE\d\d|.*_(ARATH|ORYSJ|MAIZE|SOYBN|WHEAT|SOLLC|CHLRE)\b",
    "fungal": r"Y[A-P][LR]\d{3}[WC]|SP[ABC]P?[BC]\w+\.\d|C[1-7R]_\d{5}[WC]|ORF19|NCU\d{5}|AFU\dG|CNAG_"
    r"|.*_(YEAST|SCHPO|CANAL|NEUCR|ASPFU)\b",
    "animal": r"ENS[A-Z]*[GPT]\d{6}|FB(GN|PP)\d|WBGENE|HGNC:"
    r"|.*_(HUMAN|MOUSE|RAT|BOVIN|DANRE|DROME|CAEEL|XENLA|CHICK)\b",
}
_FORMATS = {"atlas": "animal", "hgnc": "animal", "localizer": "plant"}
_NO_ORGANISM = 'nothing shows the organism. There are also "animal" and "fungal"'
PLANT_SHARE = 0.05  # Predictors call the plastid for fewer of an animal's proteins than this.
_OWNERS = {"plant": "a plant", "fungal": "a fungus", "animal": "an animal"}
MANY_PLACES = 4
OWN_SHARE = 0.02  # A location with this much of the gold standard deserves a category.
FEWEST_LABELS = 5
EMBEDDING = 256  # A profile this wide is no fractionation.


class Places:
    """Counts the names of locations in each section of a draft."""

    def __init__(self, db: Database, draft: Draft) -> None:
        self._draft, self._gold = draft, draft.gold
        self._known = Categories({}, ["lysosome", "vacuole"])
        self._names = {section: _names(db, section) for section in draft.active}

    def settle(self) -> None:
        """Gives the draft its categories, and each section the `names` that it needs."""
        organism = self._organism_by_ids() or self._organism_by_organelles()
        members = PRESETS.get(organism or "") or PRESETS["suba10" if self._resolves_organelles() else "suba6"]
        why = f"the proteins seem to be {_OWNERS[organism]}'s" if organism else _NO_ORGANISM
        if self._gold and "secretory" in self._names[self._gold]:
            members, why = PRESETS["suba6"], "the gold standard has one label for the secretory pathway"
        if own := self._own_categories(members):
            why += f", and the gold standard also has {listing(own, 10)}"
        if not self._gold and (earlier := self._of_an_earlier_result()):
            members, why = earlier, "they are those of the result that is the evidence"
        self._draft.set_categories(members | own, why)
        places = Categories(members | own)
        for section, names in self._names.items():
            if unknown := [name for name in names if places.locations_of(name, {}) is None]:
                section.keys["names"] = {name: correction(name, places.meanings) or "" for name in unknown}
                section.check += [f'give each of its names a location, or leave "" for none: {listing(unknown)}.']

    def _organism_by_ids(self) -> str | None:
        inputs = [section.given.via or section.given for section in self._draft.active]
        votes = Counter(_FORMATS[given.table.format] for given in inputs if given.table.format in _FORMATS)
        for given in inputs:
            columns = [*given.ids[:1], *given.columns_of("alias")[:1], *given.spare[:1]]
            cells = [cell.upper() for column in columns for cell in given.contents.cells(column)[:20]]
            votes.update(kind for kind, ids in _IDS.items() if sum(bool(re.match(ids, cell)) for cell in cells) > 2)
        return max(sorted(votes), key=lambda kind: votes[kind], default=None)

    def _organism_by_organelles(self) -> str | None:
        """To lack plastids counts only where a tool could have named them, or where many other locations are named."""
        counts = [
            self._locations(names or dict.fromkeys(section.located_values, 1)) for section, names in self._names.items()
        ]
        if any(found["plastid"] > PLANT_SHARE * found.total() for found in counts):
            return "plant"
        total = sum(counts, Counter[str]())
        if len(total) < MANY_PLACES and all(section.given.table.format != "targetp" for section in self._names):
            return None
        return "fungal" if total["vacuole"] > total["lysosome"] else "animal"

    def _locations(self, names: dict[str, int], places: Categories | None = None) -> Counter[str]:
        """How many rows name each location. An unknown name stands for itself."""
        counts: Counter[str] = Counter()
        for name, rows in names.items():
            counts.update(dict.fromkeys((places or self._known).locations_of(name, {}) or [name], rows))
        del counts[NO_LOCATION]
        return counts

    def _resolves_organelles(self) -> bool:
        """Fractionation tells the secretory compartments apart, which predictors hardly do."""
        profiles = [section.given for section in self._draft.active if section.keys.get("kind") == "profile"]
        has_markers = bool(self._gold and not self._gold.given.table.kind)
        return has_markers and any(len(given.table.columns) < EMBEDDING for given in profiles)

    def _own_categories(self, members: dict[str, list[str]]) -> dict[str, list[str]]:
        """The locations of a user's own markers that the categories lack, such as the proteasome or a rhoptry."""
        if not self._gold or self._gold.given.table.kind:
            return {}
        places = Categories(members)
        counts = self._locations(self._names[self._gold], places)
        for name, rows in counts.most_common(1):
            if name not in places.meanings and 2 * rows > counts.total():  # the user's own word for no label
                del counts[name]
        enough = max(FEWEST_LABELS, OWN_SHARE * counts.total())
        housed = {*RESERVED, *(location for locations in places.members.values() for location in locations)}
        found = [name for name, rows in counts.items() if rows >= enough and name not in housed]
        return {name: [name] for name in found if name in places.meanings or not correction(name, places.meanings)}

    def _of_an_earlier_result(self) -> dict[str, list[str]] | None:
        """A result of pysuba has a call, its probability, and a column for each category."""
        for section in self._draft.active:
            columns = list(section.given.table.columns)
            if columns[1:3] == ["call", "probability"] and section.located_values:
                names = section.keys["values"] = [name for name in columns[3:] if name not in ("low", "high")]
                return _preset_with(names) or {name: [plain(name)] for name in names}
        return None


def _preset_with(names: Iterable[str]) -> dict[str, list[str]] | None:
    return next((members for members in PRESETS.values() if set(members) == set(names)), None)


def _names(db: Database, section: Section) -> dict[str, int]:
    """How many rows have each name, as a run would read them."""
    kind = section.keys.get("kind")
    names_places = kind in ("predictor", "multilabel", "publications") or section.path == ("gold",)
    if not (names_places or "location" in section.roles or (kind and "location" in section.given.table.roles)):
        return {}
    keys = {key: value for key, value in section.fields().items() if key in (*section.given.keys, "columns", "where")}
    try:
        binder = Binder(db, Categories(PRESETS["suba6"]), "drafted_names")
        bound = binder.bind(section.path[-1], input_of(keys, section.path[-1]), [Form(("id", "location"))])
    except PysubaError:  # The trial will say what is wrong.
        return {}
    db.create("location_names", render("staging/locations/names", located=[bound.only("location")], own_words=[]))
    return {name: rows for _, name, rows in db.rows(render("staging/locations/name_counts"))}
