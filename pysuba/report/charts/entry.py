"""Charts of one protein or pair."""

import numpy as np

from pysuba.explanation import Explanation
from pysuba.report.charts.canvas import MOST_ROWS, ROW, WIDTH, Chart, canvas, in_rows, label, name_rows
from pysuba.report.charts.cell import draw_cell, has_cell
from pysuba.report.palette import GREY, colours


def cell(explanation: Explanation, members: dict[str, list[str]]) -> Chart:
    chances, palette = explanation.probabilities, colours(list(members))
    heights = [3.0] * has_cell(members) + [ROW * len(chances)]
    chart = Chart(figsize=(WIDTH, 0.9 + sum(heights)), layout="constrained")
    chart.suptitle(" and ".join(map(label, explanation.ids)), weight="bold")
    *above, below = chart.subfigures(len(heights), squeeze=False, height_ratios=np.add(heights, 0.5))[:, 0]
    for part in above:
        draw_cell(part.add_subplot(), members, chances)
    axes = below.add_subplot(xlim=(0, 1.15))
    name_rows(axes, [label(name) for name in chances], "Probability")
    bars = axes.barh(range(len(chances)), list(chances.values()), 0.75, color=list(palette.values()))
    axes.bar_label(bars, fmt="{:.3f}", padding=3, size="small")
    axes.set_xticks(np.linspace(0, 1, 6))
    return chart


def blank_cell(members: dict[str, list[str]]) -> Chart:
    """For the page, whose script shades it."""
    chart, axes = canvas(2.85)
    draw_cell(axes, members, dict.fromkeys(members, 0.0))
    return chart


def waterfall(explanation: Explanation) -> Chart:
    steps, palette = explanation.steps, colours(list(explanation.probabilities))
    rows = [(f"{label(step.source, 18)}: {label(step.evidence, 36)}", step.log_odds) for step in steps[:MOST_ROWS]]
    if rest := steps[MOST_ROWS:]:
        rows.append((f"{len(rest):,} weaker sources", sum(step.log_odds for step in rest)))
    subject, rival = explanation.subject, explanation.rival
    xlabel = f"Log odds: ← {label(rival, 18)}, {label(subject, 18)} →"
    chart, axes = in_rows([name for name, _ in rows], xlabel, 1.5 * WIDTH)
    added = np.array([log_odds for _, log_odds in rows])
    ends, places = added.cumsum(), np.arange(len(rows))
    bars = axes.barh(places, added, 0.7, ends - added, color=[palette[subject if x >= 0 else rival] for x in added])
    axes.bar_label(bars, [f"{x:+z.2f}" for x in added], padding=3, size="small")
    axes.vlines(ends[:-1], places[:-1] - 0.35, places[1:] + 0.35, GREY, linewidth=0.6)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.use_sticky_edges = False
    axes.margins(x=0.16)
    chart.suptitle(label(explanation.title, 90), size="medium", weight="bold")
    return chart
