"""Stores a text file's rows in one scan. A file that trips that scan is tidied and read again, or refused."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import duckdb

from pysuba.database import Database
from pysuba.errors import PysubaError
from pysuba.files import scratch
from pysuba.readers.sample import Row, Sample, not_text
from pysuba.readers.scans import Layout, scan_text
from pysuba.readers.table import ReadOptions, choice
from pysuba.templates import Sql, render

_NO_SEPARATOR = "\x1f"
_QUOTE_AS_TEXT = re.compile(r'(?<![^\t\n])"[^"\t\n]+" *[^"\t\n ][^\t\n]*')  # a tab-separated cell: "Big" protein


@dataclass(frozen=True)
class TextFile:
    """A file on its way into the work table `name`. `path` holds its plain text."""

    db: Database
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

    def store(self, layout: Layout, template: str | None = None, /, **values: Any) -> Sql:
        """Stores the file's cells, or what a template makes of them."""

        def create(layout: Layout, *, tidied: bool) -> Sql:
            cells = render("readers/cells", scan=scan_text(layout, parallel=not tidied), layout=layout, tidied=tidied)
            return self.db.create(self.name, render(template, cells=cells, **values) if template else cells)

        try:
            return create(layout, tidied=False)
        except duckdb.Error as error:
            if not re.search("CSV|uneven spaces|No files found", str(error)):
                raise
        with scratch(self.db.scratch) as folder:
            try:
                return create(_tidied(layout, folder / "tidied"), tidied=True)
            except duckdb.Error as error:
                raise self._explained(str(error), layout) or error from None

    def _explained(self, error: str, layout: Layout) -> PysubaError | None:
        file = self.sample.file
        stray = "a quote opens a cell and is not closed at its end, so it would swallow other rows. Remove or close it."
        if swallowed := re.search("swallowed: (.*)", error):
            return PysubaError(f"{file}, line {_line_opening(self.path, swallowed[1])}: {stray}")
        if not (found := re.search(r"CSV Error on Line: (\d+)", error)):
            return PysubaError(f"cannot read {file} as text: {error.splitlines()[0]}") if "CSV" in error else None
        line = found[1]
        if "Invalid unicode" in error:
            return not_text(file, line)
        if "unterminated quote" in error:
            return PysubaError(f"{file}, line {line}: {stray}")
        if "Expected Number of Columns" in error:
            return PysubaError(
                f"{file}, line {line}: this row has more cells than the table's {len(layout.names)}. "
                "Quote any cell that holds the separator, or name every column in a header. "
                'For a file with one complex a line, set format = "complexes".'
            )
        return PysubaError(f"{file}, line {line}: this row cannot be read. A row may be 2 MB long at most.")


def text_columns(*names: str) -> dict[str, str]:
    return dict.fromkeys(names, "VARCHAR")


def _tidied(layout: Layout, target: Path) -> Layout:
    """A copy with one kind of line end and even spacing, line for line. Latin-1 passes every byte through."""
    with layout.path.open(encoding="latin-1") as source, target.open("w", encoding="latin-1", newline="\n") as copy:
        while block := "".join(source.readlines(1 << 22)):
            if layout.separator == " ":
                block = re.sub(r"(?m)^ ", "", re.sub(r"[ \t]{2,}|\t", " ", block))
            elif layout.separator == "\t" and layout.quote:
                block = _QUOTE_AS_TEXT.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', block)
            copy.write(re.sub(r"(?m)(?<! ) ++$|^# .*", "", block))
    return replace(layout, path=target)


def _line_opening(path: Path, words: str) -> int:
    """The first line that ends inside a quoted cell which starts with these words."""
    text = path.read_text(encoding="utf-8", errors="replace")
    opening = re.search(f'"{re.escape(words.strip())} *\n', text)
    return text.count("\n", 0, opening.start() if opening else text.find('"')) + 1
