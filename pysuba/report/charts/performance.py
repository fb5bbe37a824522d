"""Charts of the cross-validation, and of the calls."""

from itertools import groupby

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from pysuba.errors import PysubaError, suggest
from pysuba.inference.evaluation.tables import REDUNDANT
from pysuba.report.charts.canvas import MOST_ROWS, Chart, canvas, heat_map, in_rows, label, state_slice
from pysuba.report.findings import CONSENSUS, Findings, Records
from pysuba.report.palette import AGAINST, FOR, GREY, INK, LIGHT, SOURCES, colours

MEASURES = {
    "accuracy": "Accuracy (higher is better)",
    "auroc": "AUROC (higher is better)",
    "average_precision": "Average precision (higher is better)",
    "mcc": "Matthews correlation (higher is better)",
    "log_loss": "Log loss (lower is better)",
    "calibration_error": "Calibration error (lower is better)",
}
_MODELS = {"calibrated": (FOR, "o"), "naive": (AGAINST, "s"), "vote": (INK, "^")}


def comparison(findings: Findings, measure: str) -> Chart:
    consensus, alone = findings.consensus, findings.alone[:MOST_ROWS]
    if measure not in (known := [name for name in MEASURES if name in alone[0]]):
        raise PysubaError(f'there is no measure "{measure}". {suggest(measure, known)}')
    names = [CONSENSUS[name] for name in consensus] + [label(row["model"]) for row in alone]
    chart, axes = in_rows(names, MEASURES[measure])
    shades = [*(_MODELS[name][0] for name in consensus), *[GREY] * len(alone)]
    _intervals(axes, [*consensus.values(), *alone], (measure, f"{measure}_low", f"{measure}_high"), shades)
    axes.axhline(len(consensus) - 0.5, color=LIGHT, linewidth=0.8)
    axes.get_yticklabels()[list(consensus).index(findings.fit.method)].set_fontweight("bold")
    state_slice(axes, len(alone), len(findings.alone), "sources")
    return chart


def ablation(findings: Findings) -> Chart:
    everything = findings.evaluated("ablation")
    rows = everything[:MOST_ROWS]
    chart, axes = in_rows([label(row["source"]) for row in rows], "Rise in log loss without the source")
    _intervals(axes, rows, ("log_loss_added", "low", "high"), [FOR if row["needed"] else GREY for row in rows])
    axes.axvline(0, color=GREY, linewidth=0.8)
    state_slice(axes, len(rows), len(everything), "sources")
    return chart


def redundancy(findings: Findings) -> Chart:
    everything = findings.evaluated("redundancy")
    rows = everything[:MOST_ROWS]
    chart, axes = in_rows([label(row["source"]) for row in rows], "Correlation with the source most like it")
    values = [row["correlation"] for row in rows]
    axes.barh(range(len(rows)), values, 0.7, color=[AGAINST if row["redundant"] else LIGHT for row in rows])
    for place, row in enumerate(rows):
        inside = row["correlation"] > 0.6
        _note(axes, label(row["most_like"], 20), 0 if inside else max(row["correlation"], 0), place)
    axes.axvline(REDUNDANT, color=GREY, linewidth=0.8, linestyle="--", zorder=0.8)
    axes.set_xlim(min(0, *values), 1)
    state_slice(axes, len(rows), len(everything), "sources")
    return chart


def reliability(findings: Findings) -> Chart:
    xlabel = f"Probability given to the likeliest {'class' if findings.pairs else 'category'}"
    chart, axes = canvas(3.5, xlabel=xlabel, ylabel="Share that came true")
    bins = [row for row in findings.evaluated("reliability") if row["model"] != "vote"]
    fullest, start = max(row["entries"] for row in bins), min(row["low"] for row in bins)
    axes.plot([start, 1], [start, 1], color=GREY, linewidth=0.8, linestyle="--", label="Perfect calibration")
    for model, rows in groupby(bins, lambda row: row["model"]):
        said, seen, sizes = np.transpose([(row["predicted"], row["observed"], row["entries"]) for row in rows])
        colour, marker = _MODELS[model]
        axes.plot(said, seen, color=colour, marker=marker, markersize=3, linewidth=1.2, label=CONSENSUS[model])
        axes.scatter(said, seen, 160 * sizes / fullest, colour, marker=marker, clip_on=False)
    axes.legend(loc="best")
    axes.grid()
    return chart


def precision_recall(findings: Findings) -> Chart:
    chart, axes = canvas(3.7, xlabel="Recall", ylabel="Precision", xlim=(0, 1))
    points = findings.evaluated("precision_recall")
    curves = [(model, list(rows)) for model, rows in groupby(points, lambda row: row["model"])]
    alone = dict(curves[len(CONSENSUS) :])
    best = [row["model"] for row in findings.alone if row["model"] in alone]
    drawn = [(CONSENSUS[model], rows, _MODELS[model][0], 2) for model, rows in curves[:2]]
    drawn += [(label(name, 18), alone[name], colour, 1) for name, colour in zip(best, SOURCES, strict=False)]
    lines = []
    for _, rows, colour, width in drawn:
        recall, precision = ([row[key] for row in rows] for key in ("recall", "precision"))
        lines += axes.step([0, *recall], [precision[0], *precision], color=colour, linewidth=width, zorder=2 + width)
    chart.legend(lines, [name for name, *_ in drawn], loc="outside lower center", ncols=3)
    state_slice(axes, len(SOURCES), len(best), "sources")
    axes.grid()
    return chart


def confusion(findings: Findings) -> Chart:
    names, rows = findings.categories, findings.evaluated("confusion")
    shares, counts = (np.reshape([row[key] for row in rows], (len(names), -1)) for key in ("share", "entries"))
    texts = [[f"{count:,.0f}" for count in row] for row in counts]
    return heat_map(shares, texts, colours(names), names, "Likeliest category, held out")[0]


def compartments(findings: Findings) -> Chart:
    called = {row["category"]: row["called"] for row in findings.query("compartments")}
    palette = colours(findings.categories)
    chart, axes = in_rows([label(name) for name in palette], "Proteins called")
    bars = axes.barh(range(len(palette)), [called[name] for name in palette], 0.75, color=list(palette.values()))
    axes.bar_label(bars, fmt="{:,.0f}", padding=3, size="small")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.margins(x=0.13)
    return chart


def histogram(findings: Findings) -> Chart:
    xlabel = "Probability that the pair interacts" if findings.pairs else "Probability of the likeliest category"
    chart, axes = canvas(2.6 if findings.pairs else 2.15, xlabel=xlabel, ylabel=findings.noun.title(), xlim=(0, 1))
    low, high, sizes = np.transpose([(row["low"], row["high"], row["entries"]) for row in findings.query("histogram")])
    axes.bar(low, sizes, high - low, align="edge", color=FOR, edgecolor="white", linewidth=0.6)
    if sizes.any() and sizes.max() > 100 * np.median(sizes[sizes > 0]):
        axes.set(yscale="log", ylabel=f"{findings.noun.title()} (log scale)", ylim=(0.5, None))
        axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axes.grid(axis="y")
    return chart


def _intervals(axes: Axes, rows: Records, keys: tuple[str, str, str], shades: list[str]) -> None:
    values, lows, highs = ([row[key] for row in rows] for key in keys)
    axes.hlines(range(len(rows)), lows, highs, shades, linewidth=1.4)
    axes.scatter(values, range(len(rows)), 24, shades, zorder=3)
    for place, (value, high) in enumerate(zip(values, highs, strict=True)):
        _note(axes, f"{value:z.3f}", high, place)
    low, high = axes.get_xlim()
    axes.set_xlim(low, high + 0.12 * (high - low))


def _note(axes: Axes, text: str, x: float, y: float) -> None:
    axes.annotate(text, (x, y), (5, 0), textcoords="offset points", va="center", size="small", in_layout=False)
