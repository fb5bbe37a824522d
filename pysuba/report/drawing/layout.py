"""Where each panel goes, and the words around the panels. Positions are in points from the top left corner."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from pysuba.report.drawing.marks import FONT, LEADING, SMALL_FONT, Dots, Drawing, Panel, Text
from pysuba.report.palette import MUTED

MARGIN = 4
LINE = 13
TICK_GAP = 6  # between an axis and its ticks' labels
TICK_FONT = 8.5
_EMS = dict.fromkeys(" !'(),./:;I[]fijlrt|-", 0.35) | dict.fromkeys("%@MWmw…", 0.97)


@dataclass(frozen=True)
class Frame:
    """The rectangle between a panel's axes."""

    panel: Panel
    left: float
    top: float
    width: float
    turn: float  # the slant of the names under it, in degrees


@dataclass
class Layout:
    width: float
    height: float = MARGIN
    frames: list[Frame] = field(default_factory=list)
    marks: list[Text | Dots] = field(default_factory=list)  # the titles, the headings and the legend


def lay_out(drawing: Drawing) -> Layout:
    """Panels share their margins, so that their axes line up. The chart widens if its names need the room."""
    plots = [panel for panel in drawing.panels if not panel.picture]
    left = MARGIN + max((names_width(panel) + (LINE + 4) * bool(panel.y.label) for panel in plots), default=0)
    right = MARGIN + max((max(10, TICK_GAP + _widest(panel.right_names)) for panel in plots), default=0)
    needed = drawing.columns * (left + right + max(panel.least_width for panel in drawing.panels))
    layout = Layout(max(drawing.least_width, needed))
    _add_paragraph(layout, Text(MARGIN, 0, drawing.title, size=FONT, bold=True))
    _add_paragraph(layout, Text(MARGIN, 0, drawing.subtitle, colour=MUTED))

    column_width = layout.width / drawing.columns
    for first in range(0, len(drawing.panels), drawing.columns):
        row = drawing.panels[first : first + drawing.columns]
        heading_lines = max(len(heading.splitlines()) for panel in row for heading in panel.headings)
        top = layout.height + 7 + (LINE - 2) * heading_lines
        for column, panel in enumerate(row):
            start, width = (0, column_width) if panel.picture else (left, column_width - left - right)
            frame = Frame(panel, column * column_width + start, top, width, _turn(panel, width, left))
            layout.frames.append(frame)
            layout.marks += _headings(frame)
            layout.height = max(layout.height, top + panel.height + names_height(frame) + _label_height(panel))
    _add_legend(layout, drawing.legend)
    layout.height += MARGIN
    return layout


def names_width(panel: Panel) -> float:
    """The room that the labels of the vertical axis's ticks take."""
    return TICK_GAP + _widest(panel.y.ticks)


def names_height(frame: Frame) -> float:
    """The room that the labels of the horizontal axis's ticks take."""
    if not (ticks := frame.panel.x.ticks):
        return 0
    lines = TICK_FONT * LEADING * max(text.count("\n") + 1 for _, text in ticks)
    return TICK_GAP + {0: lines, 40: 0.65 * _widest(ticks) + 4, 90: _widest(ticks)}[int(frame.turn)]


@lru_cache(4096)
def text_width(text: str, size: float) -> float:
    """An estimate for DejaVu Sans, which is wider than the fonts that may stand in for it."""
    lines = [
        sum(_EMS.get(letter, 1 if letter > "\u2e7f" else 0.72 if letter.isupper() else 0.63) for letter in line)
        for line in text.split("\n")
    ]
    return size * max(lines)


def _widest(labels: Iterable[tuple[float, str]]) -> float:
    return max((text_width(text, TICK_FONT) for _, text in labels), default=0)


def _label_height(panel: Panel) -> float:
    return 3 + LINE * len(panel.x.label.splitlines()) if panel.x.label else 0


def _turn(panel: Panel, width: float, left: float) -> float:
    """Names stay level if they fit side by side. Otherwise they slant, or stand upright if they would then collide."""
    names = panel.x.names
    if not names or _widest(names) < width / len(names) - 3:
        return 0
    overhangs = 0.77 * _widest(names[:1]) > left
    return 90 if overhangs or any("\n" in text for _, text in names) else 40


def _headings(frame: Frame) -> list[Text]:
    before, after = frame.panel.headings
    middle = frame.top - 3 - (LINE - 2) * len(before.splitlines() or [after]) / 2
    return [
        Text(frame.left, middle, before, size=TICK_FONT),
        Text(frame.left + frame.width, middle, after, "right", size=TICK_FONT),
    ]


def _add_paragraph(layout: Layout, text: Text) -> None:
    room = (layout.width - 2 * MARGIN) / (1.15 if text.bold else 1)
    letters = int(len(text.text) * room / (text_width(text.text, text.size) or 1))
    for line in textwrap.wrap(text.text, max(letters - 2, 1)):
        layout.marks.append(Text(text.x, layout.height + 6, line, size=text.size, colour=text.colour, bold=text.bold))
        layout.height += text.size + 3


def _add_legend(layout: Layout, legend: list[tuple[str, str]]) -> None:
    x = layout.width
    for name, colour in legend:
        width = 22 + text_width(name, SMALL_FONT)
        if x + width > layout.width:
            x, layout.height = MARGIN, layout.height + LINE
        layout.marks += [Dots([x + 4], [layout.height - 4], colour, 3.5), Text(x + 11, layout.height - 4, name)]
        x += width
