"""Turns a drawing into a matplotlib figure, with real axes that a user can go on to change."""

import io
import warnings
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, offset_copy

from pysuba.report.drawing.layout import TICK_FONT, TICK_GAP, Frame, lay_out
from pysuba.report.drawing.marks import FONT, Boxes, Dots, Drawing, Line, Mark, Shape, Text
from pysuba.report.palette import GREY, GRID, INK

_STYLE = {
    "font.size": FONT,
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "text.parse_math": False,  # a name may hold dollar signs
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "savefig.dpi": 300,
    "svg.fonttype": "none",  # text stays text, to search and to edit
    "svg.hashsalt": "pysuba",
    "pdf.fonttype": 42,
}


def _styled() -> AbstractContextManager[None]:
    """Our style, whatever the user's own is. matplotlib reads it as marks are made, and again as they are drawn."""
    return matplotlib.style.context(["default", _STYLE])


class Chart(Figure):
    """A figure that keeps its style, and shows in a notebook without pyplot."""

    def draw(self, renderer: RendererBase) -> None:
        with matplotlib.rc_context({"text.parse_math": False}):
            super().draw(renderer)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with _styled():
            super().savefig(*arguments, **options)

    def _repr_svg_(self) -> str:
        text = io.StringIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # the viewer's own fonts draw the text
            self.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        return "<svg" + text.getvalue().partition("<svg")[2]


def as_figure(drawing: Drawing) -> Chart:
    layout = lay_out(drawing)
    with _styled():
        chart = Chart(figsize=(layout.width / 72, layout.height / 72))
        shares = Affine2D().scale(1 / layout.width, -1 / layout.height).translate(0, 1)  # of the figure, from points
        for mark in layout.marks:
            place = shares + chart.transFigure
            if isinstance(mark, Dots):
                chart.add_artist(Line2D(mark.x, mark.y, marker="o", color=mark.colour, transform=place))
            elif mark.text:
                chart.text(mark.x, mark.y, mark.text, transform=place, **_font(mark))
        for frame in layout.frames:
            left, bottom = shares.transform((frame.left, frame.top + frame.panel.height))
            axes = chart.add_axes((left, bottom, frame.width / layout.width, frame.panel.height / layout.height))
            for order, each in enumerate(frame.panel.marks):
                _add(axes, each, {"zorder": 3 + order, "clip_on": False})
            _set_axes(axes, frame)
    return chart


def _set_axes(axes: Axes, frame: Frame) -> None:
    x, y = frame.panel.x, frame.panel.y
    axes.set(yscale="log" if y.log else "linear", xlabel=x.label, ylabel=y.label)
    for axis, wanted, spine in ((axes.xaxis, x, "bottom"), (axes.yaxis, y, "left")):
        axis.set_ticks([value for value, _ in wanted.ticks], [name for _, name in wanted.ticks])
        length = 3 if wanted.names is None else 0
        axis.set_tick_params(length=length, pad=TICK_GAP - length, color=GREY, labelcolor=INK, labelsize=TICK_FONT)
        axis.grid(wanted.grid)
        axes.spines[spine].set_visible(wanted.names is None)
    axes.minorticks_off()
    axes.set(xlim=(x.start, x.end), ylim=(y.start, y.end))
    for name in axes.get_xticklabels() if frame.turn else ():
        name.set(rotation=frame.turn, ha="right", va="center", rotation_mode="anchor")
    for value, words in frame.panel.right_names:
        _add(axes, Text(x.end, value, words, offset=TICK_GAP, size=TICK_FONT), {})


def _add(axes: Axes, mark: Mark, shared: dict[str, Any]) -> None:
    match mark:
        case Text():
            place = offset_copy(axes.transData, axes.get_figure(root=True), mark.offset, units="points")
            axes.text(mark.x, mark.y, mark.text, transform=place, **_font(mark), **shared)
        case Line():
            axes.plot(mark.x, mark.y, "--" if mark.dashed else "-", color=mark.colour, linewidth=mark.width, **shared)
        case Dots():
            axes.scatter(mark.x, mark.y, (2 * mark.radius) ** 2, mark.colour, alpha=mark.opacity, lw=0, **shared)
        case Shape():
            paint: dict[str, Any] = {"facecolor": mark.colour, "edgecolor": mark.outline, "alpha": mark.opacity}
            axes.fill(mark.x, mark.y, linewidth=1.2 * (mark.outline != "none"), gid=mark.id, **paint, **shared)
        case Boxes():
            x, height, width, y = np.broadcast_arrays(mark.x, mark.height, mark.width, mark.y)
            axes.bar(x, height, width, y, align="edge", color=mark.colours, alpha=mark.opacity, lw=0, **shared)


def _font(text: Text) -> dict[str, Any]:
    weight = "bold" if text.bold else "normal"
    return {"ha": text.align, "va": "center", "size": text.size, "color": text.colour, "weight": weight}
