"""What it takes to repeat a run: the commands, the model, the files and the versions."""

import json
import platform
import shlex
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pysuba.report.findings import Findings
from pysuba.support import files
from pysuba.support import version as release

LIBRARIES = ("duckdb", "numpy", "scipy")


def provenance(findings: Findings) -> dict[str, Any]:
    """By the names that assets/page.html reads."""
    checksums = findings.run.evidence.checksums or findings.study.checksums()
    model_file = next((path for path in map(Path, checksums) if path.suffix.lower() == ".toml"), None)
    if model_file and files.checksums([model_file]) != {str(model_file): checksums[str(model_file)]}:
        model_file = None  # since the run, it has been changed or moved
    as_json = json.dumps(findings.model.as_dict(), indent=2, ensure_ascii=False)
    names = [Path(path).name for path in checksums]
    target = _target(findings, model_file)
    return {
        "target": target and target[0],
        "commands": [shlex.join(command) for command in _commands(findings, target)] if target else [],
        "model_file": model_file and model_file.name,
        "model_text": model_file.read_text(encoding="utf-8-sig") if model_file else as_json,
        "checksums": [
            (name if names.count(name) == 1 else path, digest)
            for name, (path, digest) in zip(names, checksums.items(), strict=True)
        ],
        "versions": {"pysuba": release.VERSION, "Python": platform.python_version()}
        | {name: version(name) for name in LIBRARIES},
    }


def _commands(findings: Findings, target: list[str]) -> list[list[str]]:
    """`pysuba report` takes neither a threshold nor saved weights, so a run with those is kept and then reported."""
    run, method = findings.run, ["--method", findings.fit.method]
    reporting = ["--folds", str(findings.folds), "-o", "report.html"]
    options = ["--threshold", str(run.threshold)] * bool(run.threshold)
    options += ["--weights", run.weights_file.name] if run.weights_file else []
    if not options:
        return [["pysuba", "report", *target, *method, *reporting]]
    keeping = ["pysuba", "run", *target, *method, *options, "--db", "repeated.duckdb"]
    return [keeping, ["pysuba", "report", "repeated.duckdb", *reporting]]


def _target(findings: Findings, model_file: Path | None) -> list[str]:
    """The arguments that open this study. A model that was given in Python has none."""
    inputs, data = findings.study.inputs, findings.model.data
    if model_file:
        return [data.name, "--model", model_file.name] if data else [model_file.name]
    return [inputs[0].name] if len(inputs) == 1 and (data or findings.run.evidence.checksums) else []
