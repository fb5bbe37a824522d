"""What a chart is made of. Positions are in the data's own units, and sizes are in points."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pysuba.report.palette import GREY, INK

Numbers = Sequence[float] | NDArray[Any]
Labels = list[tuple[float, str]]  # each at a position along an axis

WIDTH = 360  # one column of a paper, and still legible on a phone
FONT, SMALL_FONT = 9.5, 8.0
LEADING = 1.15  # the distance between lines of text, as a multiple of the font's size


@dataclass(frozen=True)
class Boxes:
    """Rectangles, each from a corner. A single number stands for all of them."""

    x: Numbers | float
    y: Numbers | float
    width: Numbers | float
    height: Numbers | float
    colours: Sequence[str]
    opacity: float = 1


@dataclass(frozen=True)
class Line:
    x: Numbers
    y: Numbers
    colour: str = GREY
    width: float = 0.8
    dashed: bool = False


@dataclass(frozen=True)
class Dots:
    x: Numbers
    y: Numbers
    colour: str
    radius: float = 2.6
    opacity: float = 1


@dataclass(frozen=True)
class Shape:
    x: Numbers
    y: Numbers
    colour: str
    opacity: float = 1
    outline: str = "none"
    id: str | None = None  # by which the page's script finds it


@dataclass(frozen=True)
class Text:
    """Its middle is at height y, and it is shifted `offset` points to the right of x."""

    x: float
    y: float
    text: str
    align: Literal["left", "center", "right"] = "left"
    offset: float = 0
    size: float = SMALL_FONT
    colour: str = INK
    bold: bool = False


Mark = Boxes | Line | Dots | Shape | Text


@dataclass(frozen=True)
class Axis:
    """Runs from `start`, at the left or the bottom, to `end`. One with `names` has them in place of numbers."""

    start: float
    end: float
    label: str = ""
    names: Labels | None = None
    grid: bool = False
    log: bool = False
    most_steps: int = 6  # between its ticks

    def share(self, values: Numbers | float) -> NDArray[np.float64]:
        """How far along the axis these values lie, from 0 to 1."""
        if self.log:
            return np.asarray(np.log(np.maximum(values, self.start) / self.start) / np.log(self.end / self.start))
        return np.asarray(np.subtract(values, self.start) / (self.end - self.start))

    @property
    def ticks(self) -> Labels:
        if self.names is not None:
            return self.names
        if self.log:
            return [(10**power, f"{10**power:,}") for power in range(int(np.log10(self.end)) + 1)]
        least = (self.end - self.start) / self.most_steps
        steps = np.array([1, 2, 5, 10]) * 10.0 ** np.floor(np.log10(least))
        step = steps[steps >= least][0]
        multiples = range(int(np.ceil(self.start / step - 1e-9)), int(np.floor(self.end / step + 1e-9)) + 1)
        return [(step * each, f"{step * each:,.10g}".replace("-", "−")) for each in multiples]


@dataclass
class Panel:
    """A pair of axes and their marks, which are drawn in order."""

    x: Axis
    y: Axis
    height: float
    marks: list[Mark] = field(default_factory=list)
    headings: tuple[str, str] = ("", "")  # above its left and right corners
    right_names: Labels = field(default_factory=list)
    least_width: float = 130
    picture: bool = False  # a picture takes the chart's whole width, and its labels are among its marks


@dataclass
class Drawing:
    """A whole chart. Its title and subtitle say what it shows, from which source, and in which unit."""

    title: str
    subtitle: str
    panels: list[Panel]
    legend: list[tuple[str, str]] = field(default_factory=list)  # names and their colours
    columns: int = 1
    least_width: float = WIDTH
