"""The names of locations, and the categories that group them."""

import re
from collections.abc import Iterable, Sequence

from pysuba.errors import PysubaError

PAIR_CLASSES = ["positive", "negative"]
MAX_LOCATIONS = 62  # the bits of a signed 64-bit mask, with one to spare
# Columns that stand beside the categories' own in some table, and features that are no category.
RESERVED = {"id", "call", "probability", "category", "source", "evidence", "papers", "log odds", "fold", "gold"}
RESERVED |= {"none", "listed", "confidence", "hub", "baseline", "others"}

# SUBA's locations in its SET's order. After each come its other names, then a bar, then the names of its parts.
_SUBA = {
    "cell plate": "go:0009504",
    "cytoskeleton": "go:0005856, cysk | microtubule, microtubules, actin cytoskeleton",
    "cytosol": "go:0005829, go:0005737, cytoplasm, cytoplasmic, cytosolic, cyto",
    "endoplasmic reticulum": "go:0005783, er, e.r",
    "extracellular": "go:0005576, extracellular region, secreted, extr "
    "| cell wall, go:0005618, apoplast, extracellular space, extracellular matrix",
    "golgi": "go:0005794, golgi apparatus, golgi body, golgi complex, golg | trans golgi network, tgn",
    "mitochondrion": "go:0005739, mitochondria, mitochondrial, mitochondrium, mito",
    "nucleus": "go:0005634, nuclear, nuclei, nucl | nucleolus, nucleoplasm",
    "peroxisome": "go:0005777, peroxisomes, peroxisomal, microbody, pero | glyoxysome",
    "plasma membrane": "go:0005886, cell membrane, plasmamembrane, plasmalemma, pm",
    "plastid": "go:0009536, plastids, chloroplast, chloroplasts, chlo | stroma, thylakoid, plastoglobule",
    "unclear": "unknown, other, none, no location, na, #na, nan, null, \\n",
    "vacuole": "go:0005773, vacuoles, vacuolar, vacu | tonoplast, lysosome",
    "endosome": "go:0005768, endosomes, endosomal",
}
_SYNONYMS = {name: [name, *others.partition(" | ")[0].split(", ")] for name, others in _SUBA.items()}
_PARTS = {name: others.partition(" | ")[2].split(", ") for name, others in _SUBA.items() if " | " in others}
_PART = re.compile(r"(.+?)( (inner|outer|intermembrane|membrane|envelope|lumen|matrix|space|stroma|thylakoid|stack))+")
_SECRETORY = ["endoplasmic reticulum", "extracellular", "golgi", "plasma membrane", "vacuole"]
_SOLUBLE = {
    "cytosol": ["cytoskeleton", "cytosol"],
    **{name: [name] for name in ("mitochondrion", "nucleus", "peroxisome", "plastid")},
}
PRESETS = {
    "suba6": {**_SOLUBLE, "secretory": _SECRETORY},
    "suba10": dict(sorted({**_SOLUBLE, **{name: [name] for name in _SECRETORY}}.items())),
}


def plain(name: str) -> str:
    """A location's name as it is looked up."""
    return re.sub(r"[\s_-]+", " ", name.lower()).strip()


class Categories:
    """Categories of locations. Location i is bit i of a location mask, and category i of a category mask."""

    def __init__(self, members: dict[str, list[str]], others: Iterable[str] = (), order: Sequence[str] = ()) -> None:
        """`others` are further locations in no category. `order` is that of a SET, whose bits are then ours."""
        self.names = list(members)
        self.members = {name: _split(locations) for name, locations in members.items()}
        named = [*(location for locations in self.members.values() for location in locations), *_split(others)]
        self.meanings = _meanings(named)
        self.locations = [self.meanings.get(plain(name), plain(name)) for name in order]
        for name in (*_SUBA, *named):
            self._add(self.meanings[name])

    def recognise(self, name: str) -> str | None:
        """The location that a name stands for. A category's name becomes a location, in that category."""
        groups = {"secretory": _SECRETORY} | {plain(category): members for category, members in self.members.items()}
        if name not in self.meanings and name in groups:
            meant = {self.meanings[location] for location in groups[name]}
            for members in self.members.values():
                members += [name] * bool(meant.intersection(members))
            self.meanings[name] = name
            self._add(name)
        whole = _PART.fullmatch(name)
        if name not in self.meanings and whole and self.meanings.get(whole[1], "cytosol") not in _SYNONYMS["cytosol"]:
            self.meanings[name] = self.meanings[whole[1]]  # but a cytoplasmic membrane is not part of the cytosol
        return self.meanings.get(name)

    def _add(self, location: str) -> None:
        if location not in self.locations:
            self.locations.append(location)
        if max(len(self.locations), len(self.names)) > MAX_LOCATIONS:
            raise PysubaError(
                f"the model has more than {MAX_LOCATIONS} categories or locations (SUBA's {len(_SUBA)} included), "
                "which is the limit. Merge the rarest ones."
            )


def _split(names: Iterable[str]) -> list[str]:
    """The locations that these names give, as they would in a cell."""
    parts = [part.strip(". ") for name in names for part in re.split("/| and ", plain(name))]
    return list(dict.fromkeys(member for part in parts for member in (_SECRETORY if part == "secretory" else [part])))


def _meanings(named: list[str]) -> dict[str, str]:
    """The location that each known name stands for. A name that the user chose always stands for itself."""
    meanings = {}
    for location, synonyms in _SYNONYMS.items():
        meaning = next((name for name in synonyms if name in named), location)
        meanings.update(dict.fromkeys([*synonyms, *_PARTS.get(location, [])], meaning))
    return {**meanings, **{name: name for name in named}}
