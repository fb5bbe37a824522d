"""Charts of one protein or pair."""

import numpy as np

from pysuba.inference.explaining.explanation import Explanation
from pysuba.report.charts.cell import Cell
from pysuba.report.charts.common import MOST_ROWS, bars_panel, one_line, rows_panel, spanning
from pysuba.report.drawing.marks import Axis, Boxes, Drawing, Line, Text
from pysuba.report.findings import Findings
from pysuba.report.palette import colours


def cell(findings: Findings, explanation: Explanation) -> Drawing:
    chances, picture = explanation.probabilities, Cell(findings.run.evidence.places)
    bars = bars_panel(chances, colours(list(chances)), Axis(0, 1.15, "Probability", grid=True), ".3f")
    panels = [picture.panel(chances), bars] if picture else [bars]
    return Drawing(one_line(explanation.ids[0]), f"{findings.origin}.", panels)


def blank_cell(findings: Findings) -> Drawing | None:
    """For the page, whose script shades it."""
    picture = Cell(findings.run.evidence.places)
    return Drawing("", "", [picture.panel(dict.fromkeys(findings.categories, 0))]) if picture else None


def cell_parts(findings: Findings) -> dict[str, str]:
    """The category of each part of the cell, by the part's name."""
    return Cell(findings.run.evidence.places).owners


def waterfall(findings: Findings, explanation: Explanation) -> Drawing:
    steps, palette = explanation.steps, colours(list(explanation.probabilities))
    rows = [(step.source, step.evidence, step.log_odds) for step in steps[:MOST_ROWS]]
    if rest := steps[MOST_ROWS:]:
        rows.append((f"{len(rest):,} more", "weaker sources, together", sum(step.log_odds for step in rest)))
    names, words, log_odds = zip(*rows, strict=True)
    subject, rival = explanation.subject, explanation.rival
    added = np.array(log_odds)
    ends, places = added.cumsum(), np.arange(len(rows))
    name = f"Log odds of {one_line(subject, 26)} against {one_line(rival, 26)}"
    panel = rows_panel(names, spanning([0, *ends], name, 0.18, 0.18))
    panel.least_width = 260
    panel.right_names = [(place, one_line(text, 64)) for place, text in enumerate(words)]
    panel.marks.append(Line([0, 0], [panel.y.start, panel.y.end]))
    shades = [palette[subject if step >= 0 else rival] for step in added]
    panel.marks.append(Boxes(ends - added, places - 0.35, added, 0.7, shades))
    panel.marks += [Line([end, end], [place - 0.35, place + 1.35], width=0.6) for place, end in enumerate(ends[:-1])]
    panel.marks += [
        Text(end, place, f"{step:+z.2f}", "left" if step >= 0 else "right", 3 if step >= 0 else -3)
        for place, (end, step) in enumerate(zip(ends, added, strict=True))
    ]
    return Drawing(one_line(explanation.title, 120), f"{findings.origin}.", [panel])
