"""The report, its charts, and what a notebook shows."""

from pathlib import Path

from pysuba.errors import PysubaError
from pysuba.report.findings import Findings, Study
from pysuba.support.files import replacing


def write_report(study: Study, path: Path, method: str | None = None, folds: int = 5) -> None:
    """Writes one HTML file that needs nothing else, whole or not at all."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise PysubaError(f"cannot write {path}: the report is a web page. Give a name that ends in .html.")
    from pysuba.report.page import page

    text = page(Findings(study, method, folds))
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
