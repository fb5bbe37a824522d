"""The names of locations, and the categories that group them."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Self

from pysuba.errors import PysubaError
from pysuba.model.location_terms import SUBA_LOCATIONS, meanings_given

PAIR_CLASSES = ["positive", "negative"]
MAX_LOCATIONS = 62  # the bits of a signed 64-bit mask, with one to spare
# Columns that stand beside the categories' own in some table, and features that are no category.
RESERVED = {"id", "call", "probability", "category", "source", "evidence", "papers", "log odds", "fold", "gold"}
RESERVED |= {"none", "listed", "confidence", "hub", "baseline", "others"}

NO_LOCATION = "unclear"  # what "unknown", "NA" and the like stand for

_SECRETORY = ["endoplasmic reticulum", "extracellular", "golgi", "plasma membrane", "vacuole"]
_SOLUBLE = {
    "cytosol": ["cytoskeleton", "cytosol"],
    **{name: [name] for name in ("mitochondrion", "nucleus", "peroxisome")},
}
_SHARED = _SOLUBLE | {name: [name] for name in _SECRETORY[:-1]}
PRESETS = {
    name: dict(sorted(members.items()))
    for name, members in {
        "suba6": _SOLUBLE | {"plastid": ["plastid"], "secretory": _SECRETORY},
        "suba10": _SHARED | {"plastid": ["plastid"], "vacuole": ["vacuole"]},
        "animal": _SHARED | {"lysosome": ["lysosome", "endosome", "vesicle"]},
        "fungal": _SHARED | {"vacuole": ["vacuole", "endosome"]},
    }.items()
}

_SIGNAL_PEPTIDES = ("sp", "signal peptide", "lipo", "tat", "tatlipo", "pilin")  # as TargetP and SignalP call them
_WOLF = r"(chlo|cysk|cyto|e\.r|extr|golg|lyso|mito|nucl|pero|plas|vacu)\.?"
_DUAL = re.compile(f"{_WOLF} {_WOLF}")  # WoLF PSORT's cyto_nucl
_PART = re.compile(r"(.+?)( (inner|outer|intermembrane|membrane|envelope|lumen|matrix|space|stroma|thylakoid|stack))+")
_DECORATED = re.compile(r"(?:(?:known|predicted) )?(.+?)\*?")


def plain(name: str) -> str:
    """A location's name as it is looked up."""
    return re.sub(r"[\s_-]+", " ", name.lower()).strip()


def lookup_keys(names: Mapping[str, str]) -> dict[str, str]:
    """An input's `names`, with its words as they are looked up."""
    return {plain(word).removesuffix("."): meaning for word, meaning in names.items()}


class Categories:
    """Categories of locations. Location i is bit i of a location mask, and category i of a category mask."""

    def __init__(self, members: dict[str, list[str]], others: Iterable[str] = (), order: Sequence[str] = ()) -> None:
        """`others` are further locations in no category. `order` is that of a SET, whose bits are then ours."""
        self.names = list(members)
        self.members = {name: _locations(locations) for name, locations in members.items()}
        chosen = [*(location for locations in self.members.values() for location in locations), *_locations(others)]
        self.meanings = meanings_given(chosen)
        self.locations = self._set_members([plain(name) for name in order])
        for name in (*SUBA_LOCATIONS, *chosen):
            self._add(self.meanings[name])
        for name, locations in self.members.items():  # a category's name means that category, whatever else it means
            if plain(name) not in chosen and self.meanings.get(plain(name), NO_LOCATION) not in locations:
                self.meanings.pop(plain(name), None)

    @classmethod
    def stored(cls, members: dict[str, list[str]], locations: list[str]) -> Self:
        """The categories of a kept run. Its locations keep their bits, whatever their names have come to mean."""
        places = cls(members)
        places.locations = locations
        places.meanings |= {location: location for location in locations}
        return places

    def locations_of(self, name: str, own_words: Mapping[str, str]) -> list[str] | None:
        """The locations that one name in a cell stands for, or None if it is unknown. They get bits if they had none.

        `own_words` are the input's `lookup_keys`, and come first.
        """
        if name in own_words:
            return self._locations_of_all(_split(own_words[name]), {})
        if location := self._recognise(name):
            return [location]
        if ">" in name:  # UniProt's path from a compartment to its part, of which the last known step counts
            steps = (self.locations_of(step.strip(), own_words) for step in reversed(name.split(">")))
            return next((locations for locations in steps if locations is not None), None)
        dual = _DUAL.fullmatch(name)
        return self._locations_of_all(dual.groups(), {}) if dual else None

    def masks(self, text: str, names: Mapping[str, str]) -> tuple[int, int] | None:
        """The masks of the locations and of the categories that a column's name gives, or None if it gives none.

        `names` is the input's key of that name.
        """
        own_words, whole = lookup_keys(names), plain(text).removesuffix(".")
        found = self._locations_of_all([whole] if whole in own_words else _split(text), own_words)
        locations = set(found or ()) - {NO_LOCATION}
        if not locations:
            return None
        mask = sum(1 << bit for bit, location in enumerate(self.locations) if location in locations)
        return mask, self.categories_of(locations)

    def categories_of(self, locations: Collection[str]) -> int:
        """The mask of the categories that hold any of these locations."""
        return sum(1 << bit for bit, members in enumerate(self.members.values()) if set(members) & set(locations))

    def means_none(self, cell: str) -> bool:
        """Whether a cell says that there is no location, as "unknown" does."""
        return self.meanings.get(plain(cell)) == NO_LOCATION

    def _set_members(self, names: list[str]) -> list[str]:
        """The location of each bit of a SET. A part beside its whole keeps its own bit, in the whole's categories."""
        meant = [self.meanings.get(name, name) for name in names]
        for bit, name in enumerate(names):
            if meant.count(meant[bit]) > 1 and name != meant[bit]:
                for members in self.members.values():
                    members += [name] * (meant[bit] in members)
                meant[bit] = self.meanings[name] = name
        return meant

    def _locations_of_all(self, names: Iterable[str], own_words: Mapping[str, str]) -> list[str] | None:
        found = [self.locations_of(name, own_words) for name in names]
        return None if None in found else [location for locations in found for location in locations or ()]

    def _recognise(self, name: str) -> str | None:
        if name not in self.meanings and (meaning := self._group(name) or self._implied(name)):
            self.meanings[name] = meaning
        if location := self.meanings.get(name):
            self._add(location)
        return location

    def _group(self, name: str) -> str | None:
        """A category's name, or "secretory", becomes a location that lies in each category of its members."""
        groups = {"secretory": _SECRETORY} | {plain(category): members for category, members in self.members.items()}
        if name not in groups:
            return None
        meant = {self.meanings.get(location, location) for location in groups[name]}
        for members in self.members.values():
            if meant.intersection(members):
                members.append(name)
        return name

    def _implied(self, name: str) -> str | None:
        """What a name means by its form: "predicted ER", "vacuole lumen", "host nucleus"."""
        if name in _SIGNAL_PEPTIDES:
            return self._recognise("secretory")
        if name.startswith("host "):
            return self.meanings.get("host")
        if (bare := _DECORATED.fullmatch(name)) and bare[1] != name:
            return self._recognise(bare[1])
        whole = _PART.fullmatch(name)
        if whole and not re.fullmatch(r"cyto\w*", whole[1]):  # a cytoplasmic membrane is not in the cytosol
            return self.meanings.get(whole[1])
        return None

    def _add(self, location: str) -> None:
        if location not in self.locations:
            self.locations.append(location)
        if max(len(self.locations), len(self.names)) > MAX_LOCATIONS:
            raise PysubaError(
                f"the model has more than {MAX_LOCATIONS} categories or locations (SUBA's {len(SUBA_LOCATIONS)} "
                "included), which is the limit. Merge the rarest ones."
            )


def _split(text: str) -> list[str]:
    """The names in a text, as they would be in a cell."""
    return [name for part in re.split("(?<!go):|[,;|/]| and ", plain(text)) if (name := part.strip(". "))]


def _locations(texts: Iterable[str]) -> list[str]:
    names = [name for text in texts for name in _split(text)]
    return list(dict.fromkeys(member for name in names for member in (_SECRETORY if name == "secretory" else [name])))
