"""Writes a drawing as SVG, whose text stays text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape
from typing import Any

import numpy as np

from pysuba.report.drawing.layout import LINE, TICK_FONT, TICK_GAP, Frame, lay_out, names_height, names_width
from pysuba.report.drawing.marks import FONT, LEADING, Boxes, Dots, Drawing, Line, Mark, Numbers, Shape, Text
from pysuba.report.palette import GREY, GRID

Placer = Callable[[Any, Any], tuple[Any, Any]]  # from the data's units to points
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def as_svg(drawing: Drawing) -> str:
    """Each panel is a group whose data-frame gives its left, bottom, right and top, for the page's script."""
    layout = lay_out(drawing)
    parts = [_mark(mark, _as_given) for mark in layout.marks]
    for frame in layout.frames:
        place, sides = _placer(frame), (frame.left, frame.top + frame.panel.height, frame.left + frame.width, frame.top)
        parts.append('<g data-frame="{:.1f} {:.1f} {:.1f} {:.1f}">'.format(*sides))
        parts += [*_axes(frame), *(_mark(mark, place) for mark in frame.panel.marks), "</g>"]
    width, height = f"{layout.width:.0f}", f"{layout.height:.0f}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}"'
        f' font-family="DejaVu Sans, Arial, sans-serif"><title>{_escaped(drawing.title)}</title>'
        f'<rect width="{width}" height="{height}" fill="white"/>{"".join(parts)}</svg>'
    )


def _as_given(x: Any, y: Any) -> tuple[Any, Any]:
    return x, y


def _placer(frame: Frame) -> Placer:
    panel = frame.panel
    return lambda x, y: (frame.left + frame.width * panel.x.share(x), frame.top + panel.height * (1 - panel.y.share(y)))


def _axes(frame: Frame) -> Iterator[str]:
    panel, place = frame.panel, _placer(frame)
    left, right, top, bottom = frame.left, frame.left + frame.width, frame.top, frame.top + panel.height
    lines = []
    for value, name in panel.x.ticks:
        x, _ = place(value, panel.y.start)
        lines += [Line([x, x], [top, bottom], GRID)] * panel.x.grid
        lines += [Line([x, x], [bottom, bottom + 3])] * (panel.x.names is None)
        drop = 2 if frame.turn else TICK_FONT * LEADING * (name.count("\n") + 1) / 2
        text = Text(x, bottom + TICK_GAP + drop - 1, name, "right" if frame.turn else "center", size=TICK_FONT)
        yield _text(text, frame.turn)
    for value, name in panel.y.ticks:
        _, y = place(panel.x.start, value)
        lines += [Line([left, right], [y, y], GRID)] * panel.y.grid
        lines += [Line([left - 3, left], [y, y])] * (panel.y.names is None)
        yield _text(Text(left - TICK_GAP, y, name, "right", size=TICK_FONT))
    for value, name in panel.right_names:
        yield _text(Text(right + TICK_GAP, place(panel.x.end, value)[1], name, size=TICK_FONT))
    lines += [Line([left, right], [bottom, bottom], GREY)] * (panel.x.names is None)
    lines += [Line([left, left], [top, bottom], GREY)] * (panel.y.names is None)
    yield from (_mark(line, _as_given) for line in lines)
    below = bottom + names_height(frame) + 2 + LINE * len(panel.x.label.splitlines()) / 2
    yield _text(Text((left + right) / 2, below, panel.x.label, "center", size=FONT))
    yield _text(Text(left - names_width(panel) - 9, (top + bottom) / 2, panel.y.label, "center", size=FONT), 90)


def _mark(mark: Mark, place: Placer) -> str:
    x, y = place(mark.x, mark.y)
    match mark:
        case Text():
            return _text(replace(mark, x=float(x), y=float(y)))
        case Line():
            dashes = ' stroke-dasharray="3 2"' * mark.dashed
            return (
                f'<path d="M{_points(x, y)}" fill="none" stroke="{mark.colour}" stroke-width="{mark.width}"{dashes}/>'
            )
        case Shape():
            paint = f'fill="{mark.colour}" opacity="{mark.opacity:.4g}" stroke="{mark.outline}" stroke-width="1.2"'
            path = f'<path d="M{_points(x, y)}z" {paint}/>'
            return f'<g id="{mark.id}">{path}</g>' if mark.id else path
        case Dots():  # A line of no length with round ends is a dot, and the shortest way to write many.
            dots = "".join(f"M{point}h0" for point in _points(x, y).split())
            paint = f'stroke="{mark.colour}" stroke-width="{2 * mark.radius:.2f}" stroke-opacity="{mark.opacity}"'
            return f'<path d="{dots}" {paint} stroke-linecap="round"/>'
        case Boxes():
            far_corners = place(np.add(mark.x, mark.width), np.add(mark.y, mark.height))
            return "".join(
                f'<path d="M{x0:.1f},{y0:.1f}H{x1:.1f}V{y1:.1f}H{x0:.1f}z" fill="{colour}" opacity="{mark.opacity}"/>'
                for x0, y0, x1, y1, colour in np.broadcast(x, y, *far_corners, mark.colours)
            )


def _points(x: Numbers, y: Numbers) -> str:
    return " ".join(map("{:.1f},{:.1f}".format, np.asarray(x).tolist(), np.asarray(y).tolist()))


def _text(text: Text, turn: float = 0) -> str:
    x, lines = text.x + text.offset, text.text.splitlines()
    first = text.y + text.size * (0.35 - LEADING * (len(lines) - 1) / 2)  # the baseline of the first line
    style = f'font-size="{text.size}" fill="{text.colour}" text-anchor="{_ANCHORS[text.align]}"'
    style += ' font-weight="bold"' * text.bold + f' transform="rotate({-turn} {x:.1f} {text.y:.1f})"' * bool(turn)
    return "".join(
        f'<text x="{x:.1f}" y="{first + number * LEADING * text.size:.1f}" {style}>{_escaped(line)}</text>'
        for number, line in enumerate(lines)
    )


def _escaped(text: str) -> str:
    """XML cannot hold control characters at all."""
    return escape(re.sub("[\0-\x1f\ufffe\uffff]", " ", text))
