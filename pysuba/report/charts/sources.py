"""Charts of one source against the gold standard."""

from collections import Counter
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from pysuba.errors import PysubaError
from pysuba.model.source import Source
from pysuba.report.charts.common import heat_map, label, one_line, row_height, top_slice
from pysuba.report.drawing.marks import Axis, Boxes, Drawing, Labels, Panel, Shape
from pysuba.report.findings import Findings
from pysuba.report.palette import GREY, colours

MOST_FEATURES = 12
NODE_WIDTH = 0.04
_ACROSS = np.linspace(0, 1, 17)
_BEND = _ACROSS**2 * (3 - 2 * _ACROSS)  # rises from 0 to 1 in the shape of an S


def sankey(findings: Findings, source: str) -> Drawing:
    flows = findings.flows[source]
    if source in findings.profiled:
        raise PysubaError(f'source "{source}" is a profile, which has no flows. Draw its map.')
    if not flows:
        raise PysubaError(f'source "{source}" says nothing about any labelled entry, so it has no flows.')
    palette = colours(findings.categories)
    totals: Counter[str] = Counter()
    for (feature, _), weight in flows.items():
        totals[feature] += weight
    features = _in_order(findings, [name for name, _ in totals.most_common(MOST_FEATURES)])
    weights = np.array([[flows[feature, category] for category in palette] for feature in features], float)
    shares = weights / weights.sum()

    rows = max(*shares.shape, 6)
    gap = 1.6 / rows
    left, left_names = _nodes(features, weights.sum(axis=1), gap)
    right, right_names = _nodes(list(palette), weights.sum(axis=0), gap)
    reach = gap / 2 - min(left[0], right[0])
    x, y = Axis(-NODE_WIDTH, 1 + NODE_WIDTH, names=[]), Axis(reach, -reach, names=left_names)
    panel = Panel(x, y, (8 + row_height(left_names + right_names)) * 1.1 * rows, right_names=right_names)
    panel.headings = ("Source says", "Gold standard")
    starts, ends = left[:, None] + shares.cumsum(axis=1) - shares, right + shares.cumsum(axis=0) - shares
    for place in zip(*np.nonzero(shares), strict=True):
        edge = starts[place] + (ends[place] - starts[place]) * _BEND
        outline = np.append(_ACROSS, _ACROSS[::-1]), np.append(edge, edge[::-1] + shares[place])
        panel.marks.append(Shape(*outline, palette[findings.categories[place[1]]], 0.6))
    panel.marks.append(Boxes(0, left, -NODE_WIDTH, shares.sum(axis=1), [palette.get(name, GREY) for name in features]))
    panel.marks.append(Boxes(1, right, NODE_WIDTH, shares.sum(axis=0), list(palette.values())))
    counted = _counted(findings.model.sources[source], findings.noun)
    subtitle = f"Numbers are {counted}.{top_slice(len(features), len(totals), 'things that it says')}"
    return Drawing(f"What {one_line(source)} says, against the gold standard", subtitle, [panel])


def frequencies(findings: Findings, source: str) -> Drawing:
    given, columns = findings.model.sources[source], findings.frequencies(source)
    if not columns:
        raise PysubaError(f'source "{source}" has no frequencies to chart.')
    names = _in_order(findings, sorted(columns, key=lambda name: -max(columns[name]))[:MOST_FEATURES])
    values = np.transpose([columns[name] for name in names])
    texts = [[f"{value:.2f}" if value < 10 else f"{value:,.0f}" for value in row] for row in values]
    panel = heat_map(values, texts, colours(findings.categories), names, "Source says")
    if not findings.has_labels or findings.fit.method == "agreement":
        panel.y = replace(panel.y, label="Class")
    how = "stated" if given.fixed else "fitted" if given.family == "beta" else "smoothed"
    meanings = {"poisson": f"rates, in {given.template.unit or 'counts'} per {findings.task.noun}", "beta": "means"}
    meaning = meanings.get(given.family, f"shares of each class's {findings.noun}")
    meaning += ", among those that it lists" * (given.absent == "ignore")
    subtitle = f"Numbers are {how} {meaning}.{top_slice(len(names), len(columns), 'things that it says')}"
    return Drawing(f"Frequencies for {one_line(source)}", subtitle, [panel])


def _counted(source: Source, noun: str) -> str:
    """What the sums of a source's features count."""
    unit = source.template.unit or {"poisson": "counts", "beta": "summed scores"}.get(source.family)
    if unit:
        return f"{unit}, for labelled {noun}"
    return f"labelled {noun}, once for each thing that it says of them"


def _in_order(findings: Findings, features: list[str]) -> list[str]:
    """In the order of the categories, so that agreement with the gold standard runs straight across."""
    places = {name: place for place, name in enumerate(findings.categories)}
    return sorted(features, key=lambda name: [places.get(part, len(places)) for part in name.split(",")])


def _nodes(names: list[str], weights: NDArray[np.float64], gap: float) -> tuple[NDArray[np.float64], Labels]:
    """The top and the label of each node on one side of a Sankey diagram, which is centred on 0."""
    sizes = weights / weights.sum()
    tops = np.cumsum(sizes + gap) - sizes - gap - (1 + gap * (len(names) - 1)) / 2
    texts = [f"{label(name, 18)} ({weight:,.0f})" for name, weight in zip(names, weights, strict=True)]
    return tops, list(zip(tops + sizes / 2, texts, strict=True))
