"""Charts of one protein or pair."""

import numpy as np

from pysuba.inference.explanation import Explanation
from pysuba.report.charts.canvas import MOST_ROWS, ROW, WIDTH, Chart, canvas, in_rows, label, name_rows
from pysuba.report.charts.cell import draw_cell, has_cell
from pysuba.report.palette import GREY, colours


def cell(explanation: Explanation, members: dict[str, list[str]]) -> Chart:
    chances, palette = explanation.probabilities, colours(list(members))
    heights = [2.1] * has_cell(members) + [ROW * len(chances)]
    chart = Chart(figsize=(WIDTH, 0.8 + sum(heights) + 0.4 * (len(heights) - 1)), layout="constrained")
    chart.suptitle(" and ".join(map(label, explanation.ids)), weight="bold")
    *above, below = chart.subfigures(len(heights), squeeze=False, height_ratios=np.add(heights, 0.45))[:, 0]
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
    chart, axes = canvas(2.35, 4.7)
    draw_cell(axes, members, dict.fromkeys(members, 1 / len(members)))
    return chart


def waterfall(explanation: Explanation) -> Chart:
    steps, palette = explanation.steps, colours(list(explanation.probabilities))
    rows = [(step.source, step.evidence, step.log_odds) for step in steps[:MOST_ROWS]]
    if rest := steps[MOST_ROWS:]:
        rows.append((f"{len(rest):,} more", "weaker sources, together", sum(step.log_odds for step in rest)))
    names, words, log_odds = zip(*rows, strict=True)
    subject, rival = explanation.subject, explanation.rival
    xlabel = f"Log odds of {label(subject, 18)} against {label(rival, 18)}"
    chart, axes = in_rows([label(name) for name in names], xlabel, 1.7 * WIDTH)
    for place, text in enumerate(words):
        axes.text(1.02, place, label(text, 64), size="small", va="center", transform=axes.get_yaxis_transform())
    added = np.array(log_odds)
    ends, places = added.cumsum(), np.arange(len(rows))
    bars = axes.barh(places, added, 0.7, ends - added, color=[palette[subject if x >= 0 else rival] for x in added])
    axes.bar_label(bars, [f"{x:+z.2f}" for x in added], padding=3, size="small")
    axes.vlines(ends[:-1], places[:-1] - 0.35, places[1:] + 0.35, GREY, linewidth=0.6)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.use_sticky_edges = False
    axes.margins(x=0.16)
    chart.suptitle(label(explanation.title, 90), size="medium", weight="bold")
    return chart
