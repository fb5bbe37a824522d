"""Charts of all the calls."""

import numpy as np

from pysuba.report.charts.common import bars_panel, spanning
from pysuba.report.drawing.marks import Axis, Boxes, Drawing, Panel
from pysuba.report.findings import Findings
from pysuba.report.palette import FOR, colours


def compartments(findings: Findings) -> Drawing:
    rows = {row["category"]: row["called"] for row in findings.compartments}
    called = {name: rows[name] for name in findings.categories}
    x = spanning([0, 5, *called.values()], "Proteins called", 0, 0.2)
    panel = bars_panel(called, colours(findings.categories), x, ",")
    return Drawing("Calls for each compartment", f"{findings.origin}.", [panel])


def histogram(findings: Findings) -> Drawing:
    low, high, sizes = np.transpose([(row["low"], row["high"], row["entries"]) for row in findings.query("histogram")])
    y = spanning([0, 5, *sizes], findings.noun.title(), 0)
    if sizes.any() and sizes.max() > 100 * np.median(sizes[sizes > 0]):
        y = Axis(0.5, 1.5 * sizes.max(), f"{y.label} (log scale)", grid=True, log=True)
    name = "Probability of the likeliest category" if findings.task.several_classes else "Probability of being real"
    panel = Panel(Axis(0, 1, name), y, 110, [Boxes(low + 0.001, 0, high - low - 0.002, sizes, [FOR])])
    return Drawing("Posterior probabilities", f"{findings.origin}.", [panel])
