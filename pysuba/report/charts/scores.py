"""Histograms of a source's one score, in each class of the gold standard."""

import numpy as np

from pysuba.errors import PysubaError
from pysuba.inference.families.beta import log_beta
from pysuba.report.charts.common import one_line
from pysuba.report.drawing.marks import Axis, Boxes, Drawing, Line, Panel
from pysuba.report.findings import Findings, template
from pysuba.report.palette import colours, darker

SCORE_BINS = 40
SKEWED = 50  # Scores whose highest is this many times their median get a logarithmic axis.


def histograms(findings: Findings, source: str) -> Drawing:
    if not findings.is_score(source):
        raise PysubaError(f'source "{source}" is not a single score, so it has no Betas to chart.')
    if findings.is_ranked(source):
        return _scores_as_given(findings, source)
    parameters = findings.fit.parameters[source]
    bins, palette = findings.query("scores", source=source, bins=SCORE_BINS), colours(findings.categories)
    x, panels = np.linspace(0.001, 0.999, 200), []
    for category, alpha, beta in zip(palette, parameters["alpha"], parameters["beta"], strict=True):
        rows = [row for row in bins if row["category"] == category]
        lows, heights = ([row[key] for row in rows] for key in ("low", "density"))
        density = np.exp((alpha - 1) * np.log(x) + (beta - 1) * np.log1p(-x) - log_beta(alpha, beta))
        ceiling = 1.1 * max([*heights, density[(x > 0.02) & (x < 0.98)].max(), 1])  # A Beta may be infinite at an end.
        name = "Score, scaled to 0–1" if category == findings.categories[-1] else ""
        panel = Panel(Axis(0, 1, name), Axis(0, ceiling, "Density"), 60 if len(palette) == 2 else 45)
        panel.headings = (
            f"{one_line(category, 26)} (n = {sum(row['entries'] for row in rows):,})",
            f"Beta({alpha:.3g}, {beta:.3g})",
        )
        panel.marks.append(Boxes(lows, 0, 1 / SCORE_BINS, heights, [palette[category]], 0.55))
        panel.marks.append(Line(x[density <= ceiling], density[density <= ceiling], darker(palette[category]), 1.5))
        panels.append(panel)
    return Drawing(f"Scores from {one_line(source)}", f"n counts the labelled {findings.noun} that it scores.", panels)


def _scores_as_given(findings: Findings, source: str) -> Drawing:
    """The model sees only this score's ranks, so it may be on any scale, and no Beta describes it."""
    number = list(findings.run.evidence.sources).index(source)
    rows = findings.query(template("labelled_scores"), number=number, lowest=findings.model.keeps_lowest)
    values, classes = (np.array([row[key] for row in rows]) for key in ("score", "category"))
    if not np.isfinite(values).any():
        raise PysubaError(f'source "{source}" scores no labelled entry, so it has no histogram.')
    name, positive = "Score", values[np.isfinite(values) & (values > 0)]
    if values.min() >= 0 and len(positive) and positive.max() > SKEWED * np.median(positive):
        name, values = "log₁₀ of the score", np.log10(np.maximum(values, positive.min()))
    edges = np.histogram_bin_edges(values[np.isfinite(values)], SCORE_BINS)
    panels = []
    for category, colour in colours(findings.categories).items():
        counts, _ = np.histogram(np.clip(values[classes == category], edges[0], edges[-1]), edges)
        x = Axis(edges[0], edges[-1], name * (category == findings.categories[-1]))
        y = Axis(0, 1.1 * max(counts.max(), 4), findings.noun.title(), most_steps=4)
        bars = Boxes(edges[:-1], 0, np.diff(edges), counts, [colour], 0.8)
        panels.append(Panel(x, y, 55, [bars], (f"{one_line(category, 26)} (n = {counts.sum():,})", "")))
    return Drawing(f"Scores from {one_line(source)}", f"n counts the labelled {findings.noun} that it scores.", panels)
