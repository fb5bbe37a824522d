"""A plant cell, in which each compartment is shaded by its probability."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Polygon

from pysuba.model.categories import PRESETS
from pysuba.model.kinds.base import Array
from pysuba.report.charts.canvas import darker
from pysuba.report.palette import GREY, colours

_TURN = np.linspace(0, 2 * np.pi, 90)


def _placed(x: Array, y: Array, centre: tuple[float, float], tilt: float) -> Array:
    points = (x + 1j * y) * np.exp(1j * np.radians(tilt)) + complex(*centre)
    return np.column_stack([points.real, points.imag])


def _oval(x: float, y: float, wide: float, high: float, tilt: float = 0, square: float = 2, wobble: float = 0) -> Array:
    """A superellipse, whose corners sharpen as `square` grows."""
    cos, sin = np.cos(_TURN), np.sin(_TURN)
    radius = (np.abs(cos) ** square + np.abs(sin) ** square) ** (-1 / square) * (1 + wobble * np.sin(3 * _TURN + 1))
    return _placed(wide * radius * cos, high * radius * sin, (x, y), tilt)


def _cisterna(x: float, y: float, radius: float, facing: float, span: float) -> Array:
    """A flattened sac, bent around (x, y)."""
    along, across = _oval(0, 0, np.radians(span) / 2, 0.95, square=4).T
    return _placed((radius + across) * np.cos(along), (radius + across) * np.sin(along), (x, y), facing)


def _cristae(x: float, y: float, tilt: float) -> Array:
    along = np.linspace(-1, 1, 70)
    return _placed(5.2 * along, 2.2 * np.sqrt(1 - 0.8 * along**2) * np.sin(4.5 * np.pi * along), (x, y), tilt)


def _grana(x: float, y: float, tilt: float) -> Iterator[Array]:
    for stack in (-4.4, 0, 4.4):
        for level in (-1.8, -0.6, 0.6, 1.8):
            yield _placed(stack + np.array([-1.4, 1.4]), np.full(2, level), (x, y), tilt)


@dataclass(frozen=True)
class Part:
    name: str
    pointer: tuple[float, float]  # where its label points
    shapes: list[Array]
    details: list[Array] = field(default_factory=list)


_MITOCHONDRIA = [(-27, -27, -15), (-6, -26, 20)]
_PLASTIDS = [(29, 26, -10), (7, 28, 5)]
# By location, from the outside in.
PARTS = {
    "extracellular": Part("Cell wall", (-39, 37), [_oval(0, 0, 54, 43, square=5)]),
    "plasma membrane": Part("Plasma\nmembrane", (-48.4, -13), [_oval(0, 0, 49.5, 38.5, square=5)]),
    "cytosol": Part("Cytosol", (-34, 27), [_oval(0, 0, 47.5, 36.5, square=5)]),
    "vacuole": Part("Vacuole", (36, 9), [_oval(24, 4, 18, 13.5, square=2.6, wobble=0.05)]),
    "endoplasmic reticulum": Part(
        "ER", (-38.5, 16), [_cisterna(-24, 8, *sac) for sac in [(13.6, 75, 210), (16.8, 125, 90), (16.8, 15, 90)]]
    ),
    "nucleus": Part("Nucleus", (-31, 4), [_oval(-24, 8, 10.5, 10.5)], [_oval(-22, 10, 3, 3)]),
    "golgi": Part(
        "Golgi",
        (27, -24.5),
        [_cisterna(20, -38, *sac) for sac in [(10, 90, 60), (13, 90, 68), (16, 90, 68), (19, 90, 50)]]
        + [_oval(9, -20, 1.2, 1.2), _oval(13, -30, 1.1, 1.1)],
    ),
    "mitochondrion": Part(
        "Mitochondrion",
        (-31, -28),
        [_oval(x, y, 7.5, 3.8, tilt, 2.5) for x, y, tilt in _MITOCHONDRIA],
        [_cristae(*place) for place in _MITOCHONDRIA],
    ),
    "plastid": Part(
        "Plastid",
        (37, 25),
        [_oval(x, y, 9.3, 4.8, tilt) for x, y, tilt in _PLASTIDS],
        [line for place in _PLASTIDS for line in _grana(*place)],
    ),
    "peroxisome": Part("Peroxisome", (39, -14), [_oval(38, -14, 3.3, 3.3), _oval(-14, -13, 3.3, 3.3)]),
}


def has_cell(members: dict[str, list[str]]) -> bool:
    return members in PRESETS.values()


def draw_cell(axes: Axes, members: dict[str, list[str]], chances: dict[str, float]) -> None:
    """Each shaded shape has the id shade-CATEGORY-…, by the category's number."""
    palette = colours(list(members))
    for layer, (location, part) in enumerate(PARTS.items()):
        category = next(name for name, locations in members.items() if location in locations)
        colour, chance = palette[category], chances[category]
        for number, shape in enumerate(part.shapes):
            gid = f"shade-{list(members).index(category)}-{layer}-{number}"
            axes.add_patch(Polygon(shape, facecolor="white", edgecolor=darker(colour), linewidth=1.3, zorder=layer))
            axes.add_patch(Polygon(shape, facecolor=colour, alpha=chance, linewidth=0, zorder=layer, gid=gid))
        axes.add_collection(LineCollection(part.details, colors=darker(colour), linewidths=0.7, zorder=layer + 0.5))
        x, y = part.pointer
        edge = np.sign(x) * 57
        axes.plot([x, edge], [y, y], color=GREY, linewidth=0.6, marker="o", markersize=2, markevery=[0], zorder=20)
        axes.text(edge * 1.025, y, part.name, ha="left" if x > 0 else "right", va="center", size=9, in_layout=False)
    axes.set(xlim=(-97, 91), ylim=(-45, 45), aspect="equal")
    axes.set_axis_off()
