"""The two places where the engine reads a file."""

import re
from dataclasses import dataclass
from pathlib import Path

from pysuba.engine.templates import Sql, render


@dataclass(frozen=True)
class Layout:
    """All that it takes to read a text file. `quote` is empty for a format that has none."""

    path: Path
    separator: str
    quote: str
    skip: int
    names: tuple[str, ...]


def scan_text(layout: Layout, *, parallel: bool = True) -> Sql:
    """A relation with every cell as text. Only a serial scan can read a line break inside quotes."""
    return render("io/readers/scan_text", layout=layout, path=_pattern(layout.path), parallel=parallel)


def scan_parquet(path: Path) -> Sql:
    """A relation over one file, or over the parts in a folder."""
    return render("io/readers/scan_parquet", path=_pattern(path) + ("/*.parquet" if path.is_dir() else ""))


def _pattern(path: Path) -> str:
    """The glob that matches this path alone. No glob can match a backslash, and DuckDB then takes the name as it is."""
    name = path.absolute().as_posix()
    return name if "\\" in name else re.sub(r"[*?[]", r"[\g<0>]", name)
