"""Stores a text file's rows in one scan. A file that trips that scan is tidied and read again, or refused."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from pysuba.engine.base import Engine
from pysuba.engine.templates import Sql, render
from pysuba.errors import PysubaError
from pysuba.io.readers.sample import Row, Sample, not_text
from pysuba.io.readers.scans import Layout, scan_text
from pysuba.io.readers.table import Table, choice
from pysuba.io.readers.tidying import tidy
from pysuba.model.inputs import ReadOptions
from pysuba.model.roles import unnumbered
from pysuba.support.files import scratch

_NO_SEPARATOR = "\x1f"


@dataclass(frozen=True)
class TextFile:
    """A file on its way into the work table `name`. `path` holds its plain text."""

    db: Engine
    name: str
    path: Path
    sample: Sample
    options: ReadOptions

    def unquoted(self) -> "TextFile":
        return replace(self, sample=self.sample.unquoted())

    def header_naming(self, *names: str) -> Row:
        if header := self.sample.row_naming(*names):
            return header
        raise self.mismatch(f"it has no header with {' and '.join(names)}")

    def mismatch(self, why: str) -> PysubaError:
        return PysubaError(f"{self.sample.file} is not in the format {self.options.format}: {why}. Check format.")

    def layout(self, skip: int, names: Iterable[str]) -> Layout:
        return Layout(self.path, self.sample.separator, self.sample.quote, skip, tuple(names))

    def lines(self, skip: int) -> Layout:
        """The layout of a format that splits its own lines."""
        return Layout(self.path, _NO_SEPARATOR, "", skip, ("line",))

    def namespace(self, known: Collection[str], default: str) -> str:
        return choice("namespace", self.options.namespace or default, known, self.sample.file)

    def included(self, known: Collection[str]) -> list[str]:
        return [choice("include", kind, known, self.sample.file) for kind in self.options.include]

    def kept(self, cells: Sql, template: str | None, spare: Iterable[str], values: dict[str, Any]) -> Sql:
        """The cells, or what a template makes of them, less the `spare` columns that have no role and no mention."""
        said = self.options.mentions
        unused = [name for name in spare if said is not None and not (self._may_have_role(name) or _is_in(name, said))]
        return render(
            "io/readers/kept", rows=render(template, cells=cells, **values) if template else cells, unused=unused
        )

    def store(self, layout: Layout, template: str | None = None, /, spare: Iterable[str] = (), **values: Any) -> Sql:
        marks = _marks_in(layout.path)

        def create(layout: Layout, *, tidied: bool) -> Sql:
            scan = scan_text(layout, parallel=not tidied)
            cells = render("io/readers/cells", scan=scan, layout=layout, marks=marks, tidied=tidied)
            return self.db.create(self.name, self.kept(cells, template, spare, values))

        if not self.sample.has_mixed_line_ends:  # with those, DuckDB would skip too many rows
            try:
                return create(layout, tidied=False)
            except duckdb.Error as error:
                if not re.search("CSV|needs tidying", str(error)):
                    raise
        with scratch() as folder:
            try:
                return create(tidy(layout, folder / "tidied", self.sample.file), tidied=True)
            except duckdb.Error as error:
                if "CSV" not in str(error):
                    raise
                raise _explained(str(error), self.sample.file, layout) from error

    def _may_have_role(self, name: str) -> bool:
        return self.sample.is_known(name) or self.sample.is_known(unnumbered(name)) or unnumbered(name) == "column"


class TextFormat(NamedTuple):
    """A format with a reader of its own. `options` are the keys of an input that it has a use for."""

    recognises: Callable[[Sample], bool]
    read: Callable[[TextFile], Table]
    options: tuple[str, ...] = ()


def text_columns(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "VARCHAR")


def _is_in(name: str, text: str) -> bool:
    return all(part in text for part in name.lower().split('"'))  # SQL doubles a quote


def _marks_in(path: Path) -> set[str]:
    """Which of the characters that call for care a file holds. To look costs far less than to check every cell."""
    found: set[str] = set()
    with path.open("rb", buffering=0) as content:
        while block := content.read(1 << 18):
            found.update(mark for mark in ' \xa0"#`' if mark not in found and ord(mark) in block)
    return found


def _explained(error: str, file: Path, layout: Layout) -> PysubaError:
    found = re.search(r"CSV Error on Line: (\d+)", error)
    if found and "Invalid unicode" in error:
        return not_text(file, found[1])
    if found and "Expected Number of Columns" in error:
        return PysubaError(
            f"{file}, line {found[1]}: this row has more cells than the table's {len(layout.names)}. "
            "Quote any cell that holds the separator, or name every column in a header. "
            'For a file with one complex a line, set format = "complexes".'
        )
    if found and "line size" in error:
        return PysubaError(f"{file}, line {found[1]}: this row is longer than 2 MB, which is the limit.")
    return PysubaError(f"cannot read {file} as a table: {error.splitlines()[0]}")
