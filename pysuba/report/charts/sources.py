"""Charts of one source against the gold standard."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from pysuba.errors import PysubaError
from pysuba.model.kinds.base import Array
from pysuba.model.kinds.score import log_beta
from pysuba.model.kinds.tallies import Tally
from pysuba.report.charts.canvas import ROW, WIDTH, Chart, canvas, darker, heat_map, label, longest, state_slice
from pysuba.report.findings import Findings
from pysuba.report.palette import GREY, INK, colours

MOST_FEATURES = 12
SCORE_BINS = 40


def sankey(findings: Findings, source: str) -> Chart:
    flows = Counter(
        {(row["feature"], row["category"]): row["weight"] for row in findings.query("flows", source=source)}
    )
    if not flows:
        raise PysubaError(f'source "{source}" says nothing about any labelled entry, so it has no flows.')
    palette = colours(findings.categories)
    totals: Counter[str] = Counter()
    for (feature, _), weight in flows.items():
        totals[feature] += weight
    features = _in_order(findings, [name for name, _ in totals.most_common(MOST_FEATURES)])
    weights = np.array([[flows[feature, category] for category in palette] for feature in features], float)
    shares = weights / weights.sum()

    width = max(WIDTH, 2.7 + 0.08 * (longest(features) + longest(palette)))
    chart, axes = canvas(max(3.25, 0.8 + 1.2 * ROW * max(shares.shape)), width, xlim=(0, 1))
    gap = 1.3 / max(*shares.shape, 8)
    left = _nodes(axes, features, weights.sum(axis=1), gap, palette, x=0)
    right = _nodes(axes, list(palette), weights.sum(axis=0), gap, palette, x=1)
    starts = left[:, None] + shares.cumsum(axis=1) - shares
    ends = right + shares.cumsum(axis=0) - shares
    bands = map(_band, starts[shares > 0], ends[shares > 0], shares[shares > 0])
    shades = np.array([*palette.values()])[np.nonzero(shares)[1]].tolist()
    axes.add_collection(PathCollection(list(bands), facecolors=shades, linewidths=0, alpha=0.6))
    for side, (heading, align) in enumerate([(_what_it_says(findings, source), "right"), ("Gold standard", "left")]):
        axes.text(side, 1.04, heading, ha=align, weight="bold", size="small", transform=axes.transAxes)
    if len(features) < len(totals):
        axes.text(0.5, -0.04, f"Top {len(features)} of {len(totals)}", ha="center", transform=axes.transAxes)
    axes.invert_yaxis()
    axes.set_axis_off()
    return chart


def frequencies(findings: Findings, source: str) -> Chart:
    rows = findings.query("frequencies", source=source)
    columns = {name: [row[name] or 0 for row in rows] for name in [*rows[0]][1:] if name in _rates(findings, source)}
    if not columns:
        raise PysubaError(f'source "{source}" has no frequencies to chart.')
    names = _in_order(findings, sorted(columns, key=lambda name: -max(columns[name]))[:MOST_FEATURES])
    values = np.transpose([columns[name] for name in names])
    texts = [[f"{value:.2f}" if value < 10 else f"{value:,.0f}" for value in row] for row in values]
    unit = "mean count" if isinstance(findings.model.sources[source], Tally) else f"share of {findings.noun}"
    xlabel = f"{_what_it_says(findings, source)} ({unit})"
    chart, axes = heat_map(values, texts, colours(findings.categories), names, xlabel)
    state_slice(axes, len(names), len(columns), "calls")
    return chart


def scores(findings: Findings, source: str) -> Chart:
    bins = findings.query("scores", source=source, bins=SCORE_BINS)
    if "alpha" not in (parameters := findings.fit.parameters.get(source, {})):
        raise PysubaError(f'source "{source}" is not of kind = "score", so it has no Betas.')
    palette = colours(findings.categories)
    chart = Chart(figsize=(WIDTH, 0.9 + (1.2 if findings.pairs else 0.85) * len(palette)), layout="constrained")
    panels = chart.subplots(len(palette), sharex=True)
    x = np.linspace(0.001, 0.999, 400)
    for axes, category, alpha, beta in zip(panels, palette, parameters["alpha"], parameters["beta"], strict=True):
        rows = [row for row in bins if row["category"] == category]
        heights = [row["density"] for row in rows]
        lows = [row["low"] for row in rows]
        axes.bar(lows, heights, 1 / SCORE_BINS, align="edge", color=palette[category], alpha=0.55, linewidth=0)
        density = np.exp((alpha - 1) * np.log(x) + (beta - 1) * np.log1p(-x) - log_beta(alpha, beta))
        axes.plot(x, density, color=darker(palette[category]), linewidth=1.5)
        axes.set_title(f"{label(category)} (n = {sum(row['entries'] for row in rows):,})")
        axes.set_title(f"Beta({alpha:.3g}, {beta:.3g})", loc="right", size="small")
        tallest = max([*heights, density[(x > 0.02) & (x < 0.98)].max(), 1])  # a Beta may be infinite at either end
        axes.set(ylabel="Density", xlim=(0, 1), ylim=(0, 1.1 * tallest))
    panels[-1].set_xlabel(f"Score from {label(source)}, scaled to 0–1")
    return chart


def _rates(findings: Findings, source: str) -> set[str]:
    """The parameters that are frequencies or rates."""
    parameters = set(findings.fit.parameters.get(source, {}))
    return parameters & {"listed"} if findings.model.sources[source].kind == "score" else parameters


def _what_it_says(findings: Findings, source: str) -> str:
    headings = {"publications": "Reported in", "interactions": "Partners in", "coexpression": "Neighbours in"}
    return headings.get(findings.model.sources[source].kind, "Source says")


def _in_order(findings: Findings, features: list[str]) -> list[str]:
    """In the order of the categories, so that agreement with the gold standard runs straight across."""
    places = {name: place for place, name in enumerate(findings.categories)}
    return sorted(features, key=lambda name: [places.get(part, len(places)) for part in name.split(",")])


def _band(start: float, end: float, width: float) -> Path:
    """Two S-shaped curves, from x = 0 to x = 1 and back."""
    there = np.array([(0, start), (0.5, start), (0.5, end), (1, end)])
    back = there[::-1] + np.array([0, width])
    curve = [Path.CURVE4] * 3
    return Path(np.vstack([there, back]), [Path.MOVETO, *curve, Path.LINETO, *curve])


def _nodes(axes: Axes, names: list[str], weights: Array, gap: float, palette: dict[str, str], x: int) -> Array:
    """Draws one side of a Sankey diagram, centred on 0. Gives the top of each node."""
    sizes = weights / weights.sum()
    tops = np.cumsum(sizes + gap) - sizes - gap - (1 + gap * (len(names) - 1)) / 2
    shades = [palette.get(name, GREY) for name in names]
    axes.bar(x, sizes, 0.04 if x else -0.04, tops, align="edge", color=shades, clip_on=False)
    for name, weight, middle in zip(names, weights, tops + sizes / 2, strict=True):
        text, align = f"{label(name)} ({weight:,.0f})", "left" if x else "right"
        offset = (11 if x else -11, 0)
        axes.annotate(text, (x, middle), offset, textcoords="offset points", ha=align, va="center", size=8.5, color=INK)
    return np.asarray(tops)
