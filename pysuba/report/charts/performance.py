"""Charts of the cross-validation."""

from itertools import groupby

import numpy as np

from pysuba.errors import PysubaError, suggest
from pysuba.inference.methods.overlap import REDUNDANT
from pysuba.report.charts.common import MOST_ROWS, heat_map, one_line, rows_panel, spanning, top_slice
from pysuba.report.drawing.marks import Axis, Boxes, Dots, Drawing, Line, Panel, Text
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
_SHADES = {"calibrated": FOR, "naive": AGAINST, "agreement": "#BB5566", "vote": INK}


def comparison(findings: Findings, measure: str) -> Drawing:
    consensus, alone = findings.consensus, findings.alone[:MOST_ROWS]
    if measure not in (known := [name for name in MEASURES if name in alone[0]]):
        raise PysubaError(f'there is no measure "{measure}". {suggest(measure, known)}')
    names = [CONSENSUS[name] for name in consensus] + [row["model"] for row in alone]
    shades = [*(_SHADES[name] for name in consensus), *[GREY] * len(alone)]
    values = [[row[measure + end] for end in ("", "_low", "_high")] for row in [*consensus.values(), *alone]]
    panel = _intervals(names, values, shades, MEASURES[measure])
    panel.marks.append(Line([panel.x.start, panel.x.end], [len(consensus) - 0.5] * 2, LIGHT))
    subtitle = f"{_tested(findings)} Lines are 95% intervals.{top_slice(len(alone), len(findings.alone), 'sources')}"
    return Drawing(f"{MEASURES[measure].partition(' (')[0]} of the consensus and of each source", subtitle, [panel])


def ablation(findings: Findings) -> Drawing:
    everything = findings.evaluated("ablation")
    rows = everything[:MOST_ROWS]
    values = [[row[key] for key in ("log_loss_added", "low", "high")] for row in rows]
    shades = [FOR if row["needed"] else GREY for row in rows]
    panel = _intervals([row["source"] for row in rows], values, shades, "Rise in log loss without the source", 0)
    panel.marks.insert(0, Line([0, 0], [panel.y.start, panel.y.end]))
    subtitle = (
        f"{CONSENSUS[findings.fit.method]}. {_tested(findings)}{top_slice(len(rows), len(everything), 'sources')}"
    )
    return Drawing("What each source adds", subtitle, [panel])


def redundancy(findings: Findings) -> Drawing:
    everything = findings.evaluated("redundancy")
    rows = everything[:MOST_ROWS]
    values = [row["correlation"] for row in rows]
    x = Axis(min(0, *values), 1, "Correlation with the source most like it", grid=True)
    panel = rows_panel([row["source"] for row in rows], x)
    shades = [AGAINST if row["redundant"] else LIGHT for row in rows]
    panel.marks.append(Line([REDUNDANT] * 2, [panel.y.start, panel.y.end], dashed=True))
    panel.marks.append(Boxes(0, np.arange(len(rows)) - 0.35, values, 0.7, shades))
    panel.marks += [
        Text(value if 0 < value <= REDUNDANT else 0, place, one_line(row["most_like"], 20), offset=5)
        for place, (row, value) in enumerate(zip(rows, values, strict=True))
    ]
    subtitle = _tested(findings) + top_slice(len(rows), len(everything), "sources")
    return Drawing("Which sources repeat each other", subtitle, [panel])


def reliability(findings: Findings) -> Drawing:
    bins = [row for row in findings.evaluated("reliability") if row["model"] != "vote"]
    fullest, start = max(row["entries"] for row in bins), min(row["low"] for row in bins)
    x = spanning([start, 1], "Probability given to the likeliest class")
    y = spanning([start, 1, *(row["observed"] for row in bins)], "Share that came true")
    panel = Panel(x, y, 190, [Line([start, 1], [start, 1], dashed=True)])
    curves = _by_model(bins)
    for model, rows in curves.items():
        said, seen, sizes = np.transpose([(row["predicted"], row["observed"], row["entries"]) for row in rows])
        panel.marks.append(Line(said, seen, _SHADES[model], 1.2))
        radii = np.maximum(1.5, 6.5 * np.sqrt(sizes / fullest))
        panel.marks += [Dots([x], [y], _SHADES[model], radius) for x, y, radius in zip(said, seen, radii, strict=True)]
    return Drawing("Reliability", _tested(findings), [panel], [(CONSENSUS[name], _SHADES[name]) for name in curves])


def precision_recall(findings: Findings) -> Drawing:
    curves = [(model, list(rows)) for model, rows in groupby(findings.evaluated("precision_recall"), _model)]
    consensus, alone = dict(curves[: len(findings.consensus)]), dict(curves[len(findings.consensus) :])
    best = [row["model"] for row in findings.alone if row["model"] in alone]
    drawn = [(CONSENSUS[name], rows, _SHADES[name], 2) for name, rows in consensus.items() if name != "vote"]
    drawn += [(one_line(name), alone[name], colour, 1) for name, colour in zip(best, SOURCES, strict=False)]
    y = spanning([1, *(row["precision"] for _, rows, *_ in drawn for row in rows)], "Precision")
    panel = Panel(Axis(0, 1, "Recall", grid=True), y, 180)
    for _, rows, colour, width in reversed(drawn):
        recall, precision = ([row[key] for row in rows] for key in ("recall", "precision"))
        panel.marks.append(Line(np.repeat([0, *recall], 2)[1:-1], np.repeat(precision, 2), colour, width))
    subtitle = _tested(findings) + top_slice(len(SOURCES), len(best), "sources")
    return Drawing("Precision and recall", subtitle, [panel], [(name, colour) for name, _, colour, _ in drawn])


def confusion(findings: Findings) -> Drawing:
    names, rows = findings.categories, findings.evaluated("confusion")
    shares, counts = (np.reshape([row[key] for row in rows], (len(names), -1)) for key in ("share", "entries"))
    texts = [[f"{count:,.0f}" for count in row] for row in counts]
    panel = heat_map(shares, texts, colours(names), names, "Likeliest category, held out")
    return Drawing("Confusion matrix", f"{findings.origin}. Numbers are labelled {findings.noun}.", [panel])


def _tested(findings: Findings) -> str:
    return f"{findings.sizes['labelled']:,} labelled {findings.noun}, held out in {findings.folds} folds."


def _model(row: dict[str, object]) -> str:
    return str(row["model"])


def _by_model(rows: Records) -> dict[str, Records]:
    return {model: list(its_rows) for model, its_rows in groupby(rows, _model)}


def _intervals(names: list[str], values: list[list[float]], shades: list[str], measure: str, *shown: float) -> Panel:
    """Each row of `values` is an estimate, and the ends of its interval. The axis also reaches the values `shown`."""
    panel = rows_panel(names, spanning([*np.ravel(values), *shown], measure, after=0.19))
    for place, ((value, low, high), shade) in enumerate(zip(values, shades, strict=True)):
        panel.marks += [Line([low, high], [place, place], shade, 1.4), Dots([value], [place], shade)]
        panel.marks.append(Text(high, place, f"{value:z.3f}", offset=5))
    return panel
