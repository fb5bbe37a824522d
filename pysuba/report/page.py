"""Assembles the report: assets/page.html holds its words, and this gathers what goes between them."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import Markup

from pysuba.errors import PysubaError
from pysuba.inference.explaining.explanation import SOFTENING, opening
from pysuba.inference.explaining.verdict import NO_RECORD, independent_sources
from pysuba.inference.explaining.wording import about_fit, further_steps
from pysuba.inference.families import family_of
from pysuba.io.writers.columns import FORMULA
from pysuba.report.charts import calls, entry, performance, profiles, scores, sources
from pysuba.report.drawing.marks import Drawing
from pysuba.report.drawing.svg import as_svg
from pysuba.report.entries import Entries, entries
from pysuba.report.findings import Findings, template
from pysuba.report.markup import PUBMED, PUBMED_ID, environment, packed
from pysuba.report.names import search_names
from pysuba.report.palette import colours
from pysuba.report.provenance import provenance
from pysuba.support.progress import progress

MOST_SOURCES = 30  # that get charts of their own, and that are ablated
MOST_PROFILES = 6


def page(findings: Findings) -> str:
    study, model = findings.study, findings.model
    ablated = 1 < len(model.sources) <= MOST_SOURCES
    unevaluated = _why_unevaluated(findings, ablated=ablated)
    ranked = list(model.sources) if unevaluated else [row["model"] for row in findings.alone]
    with progress("Drawing the report"):
        listed = entries(findings)
        profiled = [
            name for name in findings.profiled[:MOST_PROFILES] if _drawing(findings, profiles.profile_map, name)
        ]
        values = {
            "findings": findings,
            "charts": {
                "calls": calls,
                "entry": entry,
                "performance": performance,
                "profiles": profiles,
                "scores": scores,
                "sources": sources,
            },
            "image": partial(_image, findings),
            "inline": partial(_inline, findings),
            "unevaluated": unevaluated,
            "ablated": ablated,
            "inputs": findings.query(template("inputs")),
            "notices": [*study.notices, *findings.run.evidence.notices],
            "caveats": about_fit(findings.fit),
            "further_steps": list(further_steps(model, findings.fit, findings.run.weights.training.sample)),
            "no_record": NO_RECORD[findings.fit.method],
            "charted": ranked[:MOST_SOURCES],
            "listed": listed.count,
            "profiled": profiled,
            "settings": _settings(findings, listed, profiled),
        }
        return environment().get_template("page.html").render(values | provenance(findings))


def _settings(findings: Findings, listed: Entries, profiled: list[str]) -> dict[str, Any]:
    """All that the page's script is told."""
    fit = findings.fit
    return {
        "noun": findings.task.noun,
        "threshold": findings.run.threshold,
        "colours": list(colours(findings.categories).items()),
        "likeliest": [(row["category"], row["likeliest"]) for row in findings.compartments],
        "opening": [(name, words) for name, words, _ in opening(fit)],
        "sources": [(name, list(findings.run.evidence.sources).index(name)) for name in fit.sources],
        "compared": [name for name, source in fit.sources.items() if family_of(source).is_profile],
        "closing": [SOFTENING] * fit.softens,
        "independentSources": independent_sources(fit),
        "sourcesAreGrouped": bool(fit.groups),
        "cameTrue": findings.task.came_true,
        "pubmed": [PUBMED_ID, PUBMED],
        "formula": FORMULA,
        "names": search_names(findings),
        "profiles": [findings.profiles(name).for_page() for name in profiled],
        "packed": listed.packed,
    }


def _why_unevaluated(findings: Findings, *, ablated: bool) -> str | None:
    """Cross-validates, or says why that cannot be done."""
    if findings.run.borrowed:
        return "the weights were saved from an earlier run, and were not learned from labels in this one."
    if not findings.model.gold:
        return "the model has no gold standard."
    try:
        findings.evaluated("ablation" if ablated else "summary")
    except PysubaError as error:
        if error.__cause__ or findings.folds < 2:  # the machine's trouble or the user's slip, and not the data's
            raise
        return str(error)
    return None


def _drawing(findings: Findings, describe: Callable[..., Drawing | None], *arguments: str) -> Drawing | None:
    """A chart, if this model has it."""
    try:
        return describe(findings, *arguments)
    except PysubaError as error:
        if error.__cause__:
            raise
        return None


def _inline(findings: Findings, describe: Callable[..., Drawing | None], *arguments: str) -> Markup | None:
    """A chart as part of the page, so that the script can draw on it."""
    drawing = _drawing(findings, describe, *arguments)
    return Markup(as_svg(drawing)) if drawing else None


def _image(
    findings: Findings, describe: Callable[..., Drawing], *arguments: str, folded: bool
) -> dict[str, str] | None:
    """The attributes of a chart's <img>. One that is folded away is packed."""
    if not (drawing := _drawing(findings, describe, *arguments)):
        return None
    svg = as_svg(drawing).encode()
    if folded:
        return {"alt": drawing.title, "data-packed": packed(svg)}
    return {"alt": drawing.title, "src": "data:image/svg+xml;base64," + base64.b64encode(svg).decode()}
