"""Assembles the report: assets/page.html holds its words, and this gathers what goes between them."""

import base64
import json
import platform
import shlex
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pysuba import __version__
from pysuba.errors import PysubaError
from pysuba.inference.explanation import opening
from pysuba.report.charts import Charts
from pysuba.report.charts.canvas import Chart, styled
from pysuba.report.charts.cell import has_cell
from pysuba.report.charts.entry import blank_cell
from pysuba.report.entries import entries
from pysuba.report.findings import Findings, records
from pysuba.report.markup import PUBMED, PUBMED_ID, environment, packed
from pysuba.report.palette import colours
from pysuba.support import files
from pysuba.support.progress import progress

if TYPE_CHECKING:
    from pysuba.study import Study

MOST_SOURCES = 30  # that get charts of their own, and that are ablated
LIBRARIES = ("duckdb", "numpy", "scipy", "matplotlib")


def page(study: "Study", method: str | None, folds: int) -> str:
    charts = Charts(study, method, folds)
    findings = charts.findings
    model, fit = findings.model, findings.fit
    ablated = 1 < len(model.sources) <= MOST_SOURCES
    unevaluated = _why_unevaluated(findings, ablated=ablated)
    inputs = records(study.db.relation(study.workbench.prepare("select * from pysuba.summary") or ""))
    ranked = list(model.sources) if unevaluated else [row["model"] for row in findings.alone]
    with progress("Drawing the report"), styled():
        listed = entries(findings)
        settings = {
            "pairs": findings.pairs,
            "colours": list(colours(findings.categories).items()),
            "opening": [(name, words) for name, words, _ in opening(fit)],
            "sources": [(name, list(model.sources).index(name)) for name in fit.sources],
            "mergesIsoforms": model.isoforms == "merge",
            "pubmed": [PUBMED_ID, PUBMED],
            "packed": listed.packed,
        }
        values = {
            "findings": findings,
            "charts": charts,
            "image": _image,
            "unevaluated": unevaluated,
            "ablated": ablated,
            "inputs": inputs,
            "notices": [*study.notices, *findings.run.evidence.notices],
            "charted": ranked[:MOST_SOURCES],
            "listed": listed.count,
            "cell": has_cell(model.members) and blank_cell(model.members).svg(),
            "settings": settings,
        }
        return environment().get_template("page.html").render(values | _provenance(findings))


def _why_unevaluated(findings: Findings, *, ablated: bool) -> str | None:
    """Cross-validates, or says why that cannot be done."""
    if findings.run.borrowed:
        return "the weights were saved from an earlier run, and were not learned from labels in this one."
    if not findings.model.gold:
        return "the model has no gold standard. Its parameters are fixed, or fitted to each source's own labels."
    try:
        findings.evaluated("ablation" if ablated else "summary")
    except PysubaError as error:
        if error.__cause__ or findings.folds < 2:  # the machine's trouble or the user's slip, and not the data's
            raise
        return str(error)
    return None


def _image(draw: Callable[..., Chart], *arguments: str, folded: bool) -> dict[str, str] | None:
    """The attribute that holds a chart, if this model has that chart. One that is folded away is packed."""
    try:
        svg = draw(*arguments).svg().encode()
    except PysubaError as error:
        if error.__cause__:
            raise
        return None
    if folded:
        return {"data-packed": packed(svg)}
    return {"src": "data:image/svg+xml;base64," + base64.b64encode(svg).decode()}


def _provenance(findings: Findings) -> dict[str, Any]:
    """What it takes to repeat the run."""
    checksums = findings.run.evidence.checksums or findings.study.checksums()
    model_file = next((path for path in map(Path, checksums) if path.suffix.lower() == ".toml"), None)
    if model_file and files.checksums([model_file]) != {str(model_file): checksums[str(model_file)]}:
        model_file = None  # since the run, it has been changed or moved
    as_json = json.dumps(findings.model.as_dict(), indent=2, ensure_ascii=False)
    names = [Path(path).name for path in checksums]
    target = _target(findings, model_file)
    return {
        "target": target and target[0],
        "command": shlex.join([*target, "--method", findings.fit.method, "--folds", str(findings.folds)]),
        "model_file": model_file and model_file.name,
        "model_text": model_file.read_text(encoding="utf-8-sig") if model_file else as_json,
        "checksums": [
            (name if names.count(name) == 1 else path, digest)
            for name, (path, digest) in zip(names, checksums.items(), strict=True)
        ],
        "versions": {"pysuba": __version__, "Python": platform.python_version()}
        | {name: version(name) for name in LIBRARIES},
    }


def _target(findings: Findings, model_file: Path | None) -> list[str]:
    """The arguments that open this study. A model that was given in Python has none."""
    inputs, data = findings.study.inputs, findings.model.data
    if model_file:
        return [data.name, "--model", model_file.name] if data else [model_file.name]
    return [inputs[0].name] if len(inputs) == 1 and (data or findings.run.evidence.checksums) else []
