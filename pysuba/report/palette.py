"""One colour for each compartment, from Paul Tol's colour-blind-safe schemes."""

from itertools import cycle

from pysuba.model.categories import plain

INK, MUTED, GREY, LIGHT, GRID = "#1f2933", "#52606d", "#7b8794", "#cbd2d9", "#e9ecef"
FOR, AGAINST = "#004488", "#DDAA33"
SOURCES = ["#EE6677", "#228833", "#66CCEE", "#AA3377", "#999999", "#000000", "#44AA99"]  # where no compartment is
_KNOWN = {
    "nucleus": "#332288",
    "cytosol": "#DDCC77",
    "mitochondrion": "#CC6677",
    "plastid": "#117733",
    "endoplasmic reticulum": "#88CCEE",
    "peroxisome": "#AA4499",
    "golgi": "#44AA99",
    "vacuole": "#999933",
    "plasma membrane": "#882255",
    "extracellular": "#777777",
}
_ALIKE = dict.fromkeys(("secretory", "er"), "endoplasmic reticulum") | dict.fromkeys(
    ("lysosome", "endolysosome"), "vacuole"
)
_NAMED = _KNOWN | {name: _KNOWN[like] for name, like in _ALIKE.items()} | {"positive": FOR, "negative": AGAINST}


def colours(categories: list[str]) -> dict[str, str]:
    """A compartment keeps its colour in every report. Other categories take the rest, which repeat after ten."""
    taken = {name: _NAMED[plain(name)] for name in categories if plain(name) in _NAMED}
    owners = {colour: name for name, colour in reversed(taken.items())}
    spare = cycle(sorted(_KNOWN.values(), key=owners.__contains__))
    return {name: taken[name] if name in owners.values() else next(spare) for name in categories}


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another mixed in."""
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (added - own)) for own, added in channels).hex()


def darker(colour: str) -> str:
    return mixed(colour, "#000000", 0.3)
