"""The labels and panels that several charts share."""

import textwrap
from collections.abc import Iterable, Sequence

import numpy as np

from pysuba.report.drawing.marks import SMALL_FONT, Axis, Boxes, Labels, Numbers, Panel, Text
from pysuba.report.palette import INK, mixed

MOST_ROWS = 30


def label(name: str, width: int = 24) -> str:
    """A user's name, wrapped. One that is too long even so loses its middle, since names often differ at their ends."""
    text = one_line(name, 70)
    lines = textwrap.wrap(text if len(text) <= width else text.replace("_", "_ "), width)
    return "\n".join(lines).replace("_ ", "_")


def one_line(name: str, width: int = 60) -> str:
    text, half = "".join(letter if letter.isprintable() else " " for letter in name), (width - 1) // 2
    return text if len(text) <= width else f"{text[:half]}…{text[-half:]}"


def top_slice(shown: int, total: int, what: str) -> str:
    """The end of a subtitle, if the chart leaves something out."""
    return f" Top {shown:,} of {total:,} {what}." if shown < total else ""


def spanning(values: Numbers, name: str = "", before: float = 0.05, after: float = 0.05) -> Axis:
    """An axis that holds all the values, with a share of their range to spare at each end."""
    low, high = float(np.min(values)), float(np.max(values))
    span = high - low if high - low > 1e-9 else 1
    return Axis(low - before * span, low + (1 + after) * span, name, grid=True)


def rows_panel(names: Iterable[str], x: Axis) -> Panel:
    """Row i is at height i, from the top down."""
    rows = _numbered(names)
    return Panel(x, Axis(len(rows) - 0.4, -0.6, names=rows), row_height(rows) * (len(rows) + 0.2), least_width=190)


def bars_panel(values: dict[str, float], palette: dict[str, str], x: Axis, number_format: str) -> Panel:
    """A bar for each category, with its value at the end."""
    panel = rows_panel(values, x)
    panel.marks.append(Boxes(0, np.arange(len(values)) - 0.375, list(values.values()), 0.75, list(palette.values())))
    panel.marks += [
        Text(value, row, format(value, number_format), offset=3) for row, value in enumerate(values.values())
    ]
    return panel


def heat_map(values: Numbers, texts: list[list[str]], palette: dict[str, str], columns: list[str], name: str) -> Panel:
    """A row for each gold category, marked with its colour."""
    rows, swatch = _numbered(palette), 0.025 * len(columns)
    x = Axis(-0.5 - swatch, len(columns) - 0.5, name, _numbered(columns))
    y = Axis(len(rows) - 0.5, -0.5, "Gold standard", rows)
    size = 7 if len(columns) > 8 else SMALL_FONT
    cell_width = max(23, row_height(x.ticks), 0.68 * size * max(len(text) for row in texts for text in row))
    panel = Panel(x, y, max(76, max(20, row_height(rows)) * len(rows)), least_width=cell_width * len(columns))
    shades = np.ravel(values) / (np.max(values) or 1)
    down, across = np.divmod(np.arange(len(shades)), len(columns))
    greys = [mixed("#ffffff", INK, 0.03 + 0.85 * shade) for shade in shades]
    panel.marks.append(Boxes(across - 0.48, down - 0.48, 0.96, 0.96, greys))
    panel.marks.append(Boxes(x.start, np.arange(len(rows)) - 0.48, swatch, 0.96, list(palette.values())))
    panel.marks += [
        Text(column, row, texts[row][column], "center", size=size, colour="#ffffff" if shade > 0.6 else INK)
        for row, column, shade in zip(down, across, shades, strict=True)
    ]
    return panel


def row_height(names: Sequence[tuple[float, str]]) -> float:
    return 16.5 + 9 * max(name.count("\n") for _, name in names)


def _numbered(names: Iterable[str]) -> Labels:
    return list(enumerate(map(label, names)))
