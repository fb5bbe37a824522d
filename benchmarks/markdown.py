"""Figures and tables, as the docs show them."""

import os
import platform
import re
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import psutil

from benchmarks.harness import Run

Row = dict[str, object]
LIBRARIES = ("duckdb", "polars", "pandas", "scikit-learn", "scipy")


def table(rows: Iterable[Row], note: str = "", title: str = "") -> str:
    """A table between its title and its note, or nothing if it has no rows."""
    if not (rows := list(rows)):
        return ""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, ["---"] * len(columns), *([row.get(column, "") for column in columns] for row in rows)]
    body = "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines)
    return "\n\n".join(filter(None, [title and f"### {title}", body, note]))


def cost(run: Run) -> str:
    return f"{run.seconds:,.2f} s, {run.peak / 1e6:,.0f} MB"


def times(ratio: float) -> str:
    return f"{ratio:,.2f}×" if ratio < 100 else f"{ratio:,.0f}×"


def verdict(target: str, met: bool) -> str:
    return f"{target}: {'met' if met else '**missed**'}"


def hardware() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}; "
        f"load average {psutil.getloadavg()[0]:.1f} at the start.\nPython {platform.python_version()}, {libraries}."
    )
