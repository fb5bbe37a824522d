"""The figure that every chart is drawn on, and the marks that charts share."""

import io
import warnings
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure

from pysuba.report.palette import GREY, INK

WIDTH = 5.0  # inches: one column of a paper, and still legible on a phone
ROW = 0.23
MOST_ROWS = 30
_STYLE = {
    "font.size": 9.5,
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "text.parse_math": False,  # a name may hold dollar signs
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": "medium",
    "axes.titlelocation": "left",
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "grid.color": "#e9ecef",
    "legend.frameon": False,
    "legend.fontsize": "small",
    "savefig.dpi": 300,
    "svg.fonttype": "none",  # text stays text, to search and to edit
    "svg.hashsalt": "pysuba",
    "pdf.fonttype": 42,
}


def styled() -> AbstractContextManager[None]:
    """Our style, whatever the user's own is. matplotlib reads it as marks are made, and again as they are drawn."""
    return matplotlib.style.context(["default", _STYLE])


class Chart(Figure):
    """A figure that keeps its style, and shows in a notebook without pyplot."""

    def draw(self, renderer: RendererBase) -> None:
        with matplotlib.rc_context({"text.parse_math": False}):
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with styled():
            super().savefig(*arguments, **options)

    def svg(self) -> str:
        text = io.StringIO()
        with styled(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # the viewer's own fonts draw the text
            # savefig would draw it twice
            FigureCanvasSVG(self).print_svg(text, metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        return "<svg" + text.getvalue().partition("<svg")[2]

    def _repr_svg_(self) -> str:
        return self.svg()


def canvas(height: float, width: float = WIDTH, **axes: Any) -> tuple[Chart, Axes]:
    chart = Chart(figsize=(width, height), layout="constrained")
    return chart, chart.add_subplot(**axes)


def in_rows(names: Sequence[str], xlabel: str, width: float = WIDTH) -> tuple[Chart, Axes]:
    chart, axes = canvas(0.75 + ROW * max(len(names), 3), width)
    name_rows(axes, names, xlabel)
    return chart, axes


def name_rows(axes: Axes, names: Sequence[str], xlabel: str) -> None:
    """Row i is at height i, from the top down."""
    axes.set_yticks(range(len(names)), names)
    axes.set(xlabel=xlabel, ylim=(len(names) - 0.4, -0.6))
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def state_slice(axes: Axes, shown: int, total: int, what: str) -> None:
    if shown < total:
        axes.set_title(f"Top {shown:,} of {total:,} {what}", loc="right", size="small")


def heat_map(
    values: Any, texts: list[list[str]], rows: dict[str, str], columns: list[str], xlabel: str
) -> tuple[Chart, Axes]:
    """`rows` are the gold categories, with their colours."""
    crowd = max(len(columns), len(rows))
    width = max(WIDTH, 0.6 + 0.08 * longest(rows) + 0.32 * crowd)
    chart, axes = canvas(0.85 + 0.3 * len(rows) + 0.05 * longest(columns), width)
    shades = np.asarray(values) / (np.max(values) or 1)
    axes.pcolormesh(shades, cmap="Greys", vmin=0, vmax=1.2, edgecolors="white", linewidth=0.8)
    for (row, column), shade in np.ndenumerate(shades):
        place = {"ha": "center", "va": "center", "size": 7 if crowd > 8 else 8.5, "in_layout": False}
        axes.text(column + 0.5, row + 0.5, texts[row][column], None, color="white" if shade > 0.62 else INK, **place)
    axes.barh(np.arange(len(rows)) + 0.5, -0.025 * len(columns), 0.92, color=list(rows.values()))
    axes.set_xticks(np.arange(len(columns)) + 0.5, map(label, columns), rotation=40, ha="right", rotation_mode="anchor")
    axes.set_yticks(np.arange(len(rows)) + 0.5, map(label, rows))
    axes.set(xlabel=xlabel, ylabel="Gold standard", xlim=(-0.025 * len(columns), len(columns)), ylim=(len(rows), 0))
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return chart, axes


def label(name: str, most: int = 26) -> str:
    """A user's name on one line, cut in the middle if it is long. SVG cannot hold control characters."""
    text = "".join(letter if letter.isprintable() else " " for letter in name)
    half = most // 2
    return text if len(text) <= 2 * half else f"{text[:half]}…{text[1 - half :]}"


def longest(names: Iterable[str]) -> int:
    return max(len(label(name)) for name in names)


def darker(colour: str) -> tuple[float, float, float]:
    red, green, blue = to_rgb(colour)
    return 0.7 * red, 0.7 * green, 0.7 * blue
