"""Charts of a source that measures each protein several times, as a fractionation experiment does."""

import warnings

import numpy as np

from pysuba.errors import PysubaError
from pysuba.report.charts.common import label, one_line
from pysuba.report.drawing.marks import Axis, Dots, Drawing, Line, Panel, Shape
from pysuba.report.findings import Findings
from pysuba.report.palette import LIGHT, colours, darker
from pysuba.report.profiles import MOST_MEASUREMENTS, usual_range

MOST_DOTS = 8000
LAYERS = 6  # Each colour is drawn in turn this many times, so that none hides the others.


def marker_profiles(findings: Findings, source: str, id: str | None = None) -> Drawing:
    profiles, palette = findings.profiles(source), colours(findings.categories)
    count = len(profiles.names)
    if count > MOST_MEASUREMENTS:
        raise PysubaError(f'source "{source}" has {count:,} measurements, too many for a line. Draw its map.')
    if id is not None and id not in profiles.ids:
        raise PysubaError(f'source "{source}" has no measurement of {id}.')
    places, panels = np.arange(1, count + 1), []
    for (category, colour), is_marker in zip(palette.items(), profiles.markers.T, strict=True):
        panel = Panel(
            Axis(0.5, count + 0.5, most_steps=min(count, 6)),
            Axis(*profiles.line_range, most_steps=4),
            44,
            least_width=110,
        )
        panel.headings = (f"{label(category, 18)} ({is_marker.sum():,})", "")
        if is_marker.any():
            with warnings.catch_warnings(action="ignore"):  # The markers may all lack one measurement.
                quantiles = np.nanquantile(profiles.lines[is_marker], [0.1, 0.5, 0.9], axis=0)
            known = np.isfinite(quantiles[1])
            x, (low, middle, high) = places[known], np.clip(quantiles[:, known], *profiles.line_range)
            panel.marks.append(Shape(np.append(x, x[::-1]), np.append(low, high[::-1]), colour, 0.45))
            panel.marks.append(Line(x, middle, darker(colour)))
        if id is not None:
            own = np.clip(profiles.lines[profiles.ids.index(id)], *profiles.line_range)
            panel.marks.append(Line(places, own, "#000000", 1))
        panels.append(panel)
    whose = "markers" if findings.has_labels else "confident calls"
    unit = "in the source's own unit" if profiles.has_one_scale else "in standard deviations"
    subtitle = (
        f"The median and the middle 80% of each compartment's {whose}, {unit}. "
        f"Measurements run from 1 ({one_line(profiles.names[0])}) to {count} ({one_line(profiles.names[-1])})."
    )
    legend = [] if id is None else [(one_line(id), "#000000")]
    return Drawing(f"Profiles of {whose} in {one_line(source)}", subtitle, panels, legend, columns=2)


def profile_map(findings: Findings, source: str) -> Drawing:
    profiles, palette = findings.profiles(source), {"": LIGHT} | colours(findings.categories)
    places, shares = profiles.components
    x, y = (
        Axis(*usual_range(places[:, number]), f"Principal component {number + 1} ({share:.0%} of the variance)")
        for number, share in enumerate(shares)
    )
    panel, total = Panel(x, y, 270), len(places)
    drawn = np.unique(np.linspace(0, total - 1, MOST_DOTS).astype(int))
    for layer in np.array_split(drawn, LAYERS):
        for category, colour in palette.items():
            if len(own := places[layer[profiles.calls[layer] == category]]):
                inside = np.clip(own, (x.start, y.start), (x.end, y.end))
                panel.marks.append(Dots(inside[:, 0], inside[:, 1], colour, 1.4 if total > 1000 else 2.4, 0.7))
    legend = [(one_line(name) or "no call", colour) for name, colour in palette.items() if name in profiles.calls]
    counted = f"{total:,}" if len(drawn) == total else f"{len(drawn):,} of {total:,}"
    subtitle = f"{counted} proteins, by {len(profiles.names):,} standardised measurements, coloured by likeliest call."
    return Drawing(f"Map of {one_line(source)}", subtitle, [panel], legend)
