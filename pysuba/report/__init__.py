"""The report and its charts. matplotlib is slow to import, so only `charts` and `page` do so."""

from pathlib import Path
from typing import TYPE_CHECKING

from pysuba.errors import PysubaError
from pysuba.support.files import replacing

if TYPE_CHECKING:
    from pysuba.study import Study


def write_report(study: "Study", path: Path, method: str | None = None, folds: int = 5) -> None:
    """Writes one HTML file that needs nothing else, whole or not at all."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise PysubaError(f"cannot write {path}: the report is a web page. Give a name that ends in .html.")
    from pysuba.report.page import page

    text = page(study, method, folds)
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
