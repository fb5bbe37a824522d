"""A cell, in which each compartment is shaded by its probability. The categories decide which organism's it is."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from pysuba.model.categories import Categories
from pysuba.report.drawing.marks import WIDTH, Axis, Dots, Line, Mark, Panel, Shape, Text
from pysuba.report.names import categories_by_word
from pysuba.report.palette import GREY, LIGHT, colours, darker

Points = NDArray[np.float64]
_TURN = np.linspace(0, 2 * np.pi, 97)


def _placed(x: Points, y: Points, centre: tuple[float, float], tilt: float) -> Points:
    points = (x + 1j * y) * np.exp(1j * np.radians(tilt)) + complex(*centre)
    return np.column_stack([points.real, points.imag])


def _oval(
    x: float, y: float, wide: float, high: float, tilt: float = 0, square: float = 2, wobble: float = 0
) -> Points:
    """A superellipse, whose corners sharpen as `square` grows."""
    cos, sin = np.cos(_TURN), np.sin(_TURN)
    radius = (np.abs(cos) ** square + np.abs(sin) ** square) ** (-1 / square) * (1 + wobble * np.sin(3 * _TURN + 1))
    return _placed(wide * radius * cos, high * radius * sin, (x, y), tilt)


def _cisterna(x: float, y: float, radius: float, facing: float, span: float) -> Points:
    """A flattened sac, bent around (x, y)."""
    along, across = _oval(0, 0, np.radians(span) / 2, 0.95, square=4).T
    return _placed((radius + across) * np.cos(along), (radius + across) * np.sin(along), (x, y), facing)


def _cristae(x: float, y: float, tilt: float) -> Points:
    along = np.linspace(-1, 1, 70)
    return _placed(5.2 * along, 2.2 * np.sqrt(1 - 0.8 * along**2) * np.sin(4.5 * np.pi * along), (x, y), tilt)


def _grana(x: float, y: float, tilt: float) -> Iterator[Points]:
    for stack in (-4.4, 0, 4.4):
        for level in (-1.8, -0.6, 0.6, 1.8):
            yield _placed(stack + np.array([-1.4, 1.4]), np.full(2, level), (x, y), tilt)


@dataclass(frozen=True)
class Part:
    name: str
    pointer: tuple[float, float]  # where its label points
    shapes: list[Points]
    details: list[Points] = field(default_factory=list)


_MITOCHONDRIA = [(-25, -23, -15), (-5, -26, 15)]
_PLASTIDS = [(29, 26, -10), (7, 28, 5)]
_RETICULUM = [_cisterna(-22, 6, *sac) for sac in [(13.6, 75, 210), (16.8, 125, 90), (16.8, 15, 90)]]
_GOLGI = [_cisterna(18, -37, *sac) for sac in [(10, 90, 60), (13, 90, 68), (16, 90, 68), (19, 90, 50)]]
# A cell's parts are listed by location, from the outside in.
_ORGANELLES = {
    "endoplasmic reticulum": Part("ER", (-36.5, 14), _RETICULUM),
    "nucleus": Part("Nucleus", (-29, 2), [_oval(-22, 6, 10.5, 10.5)], [_oval(-20, 8, 3, 3)]),
    "golgi": Part("Golgi", (25, -23.5), [*_GOLGI, _oval(7, -19, 1.2, 1.2), _oval(11, -29, 1.1, 1.1)]),
    "mitochondrion": Part(
        "Mitochondrion",
        (-30, -23),
        [_oval(x, y, 7.5, 3.8, tilt, 2.5) for x, y, tilt in _MITOCHONDRIA],
        [_cristae(*place) for place in _MITOCHONDRIA],
    ),
    "peroxisome": Part("Peroxisome", (38, -13), [_oval(37, -13, 3.3, 3.3), _oval(-8, -13, 3.3, 3.3)]),
}
_VACUOLE = Part("Vacuole", (36, 9), [_oval(24, 5, 18, 13, square=2.6, wobble=0.05)])
_ENDOSOME = Part("Endosome", (24, 26), [_oval(22, 26, 4.2, 3.6), _oval(8, 28, 2.6, 2.6)], [_oval(21, 26, 1, 1)])


def _envelope(square: float, wobble: float = 0) -> dict[str, Part]:
    membrane, cytosol = (_oval(0, 0, wide, wide - 11, square=square, wobble=wobble) for wide in (49.5, 47.5))
    edge = np.argmin(np.abs(membrane - (-48, -10)).sum(axis=1))
    return {
        "plasma membrane": Part("Plasma\nmembrane", tuple((membrane[edge] + cytosol[edge]) / 2), [membrane]),
        "cytosol": Part("Cytosol", (-22, 28), [cytosol]),
    }


def _wall(square: float) -> dict[str, Part]:
    return {"cell wall": Part("Cell wall", (-20, 39.5), [_oval(0, 0, 54, 43, square=square)])}


_PLANT = {
    **_wall(5),
    **_envelope(5),
    **_ORGANELLES,
    "vacuole": _VACUOLE,
    "plastid": Part(
        "Plastid",
        (37, 25),
        [_oval(x, y, 9.3, 4.8, tilt) for x, y, tilt in _PLASTIDS],
        [line for place in _PLASTIDS for line in _grana(*place)],
    ),
}
_FUNGUS = {**_wall(2.7), **_envelope(2.7), **_ORGANELLES, "vacuole": _VACUOLE, "endosome": _ENDOSOME}
_ANIMAL = {
    "extracellular": Part("Secreted", (-47, 37), [_oval(x, y, 1.8, 1.8) for x, y in [(-47, 37), (-41, 41), (-40, 35)]]),
    **_envelope(2.6, wobble=0.025),
    **_ORGANELLES,
    "lysosome": Part("Lysosome", (33, 8), [_oval(31, 8, 5.5, 5.5), _oval(15, 1, 4.2, 4.2)]),
    "endosome": _ENDOSOME,
}
_OUTLINE = ("cell wall", "plasma membrane", "cytosol")  # These are drawn even if no category holds them.


class Cell:
    """The parts that these categories tell apart. `owners` gives each part's category, by the part's name."""

    def __init__(self, places: Categories) -> None:
        self._categories = places.names
        named = {location for members in places.members.values() for location in members}
        held = categories_by_word(places)
        if "extracellular" in held:
            held.setdefault("cell wall", held["extracellular"])
        is_fungal = "cell wall" in named or ("vacuole" in named and "lysosome" not in named)
        parts = _PLANT if "plastid" in held else _FUNGUS if is_fungal else _ANIMAL
        self._parts = [(part, held.get(word)) for word, part in parts.items() if word in held or word in _OUTLINE]
        self.owners = {part.name.replace("\n", " "): category for part, category in self._parts if category}

    def __bool__(self) -> bool:
        return bool(self.owners)

    def panel(self, chances: dict[str, float]) -> Panel:
        """The id of each shaded shape starts with shade-N-, where N is its category's number."""
        palette = colours(self._categories)
        shapes: list[Mark] = []
        labels: list[Mark] = []
        for part, category in self._parts:
            outline = darker(palette[category]) if category else LIGHT
            for shape in part.shapes:
                shapes.append(Shape(shape[:, 0], shape[:, 1], "#ffffff", outline=outline))
                if category:
                    id = f"shade-{self._categories.index(category)}-{len(shapes)}"
                    shapes.append(Shape(shape[:, 0], shape[:, 1], palette[category], chances[category], id=id))
            shapes += [Line(detail[:, 0], detail[:, 1], outline, 0.7) for detail in part.details]
            if category:
                x, y = part.pointer
                edge = np.sign(x) * 57
                name = Text(edge * 1.025, y, part.name, "left" if x > 0 else "right", size=9)
                labels += [Line([x, edge], [y, y], GREY, 0.6), Dots([x], [y], GREY, 1.2), name]
        x_axis, y_axis = Axis(-97, 91, names=[]), Axis(-45, 45, names=[])
        return Panel(x_axis, y_axis, WIDTH * 90 / 188, shapes + labels, picture=True)
