"""The first rows of a text file, from which its layout is worked out."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from pysuba.errors import PysubaError
from pysuba.readers.containers import BLOCK
from pysuba.roles import ROLES

MOST_ROWS = 100
_ROLE_NAMES = frozenset(ROLES).union(*ROLES.values())
_COMMENT_MARKS = ("#", "!", "```")
_DECIMAL_COMMA = re.compile(r'(?<![^\s;"])(?<!,")"?([-+]?\d+,\d+)(?:[eE][-+]?\d+)?(?![^\s;"])')


class Row(NamedTuple):
    above: int  # how many rows come before it, blank ones included
    cells: list[str]  # trimmed, and without the empty ones at the end
    width: int  # with those
    is_comment: bool


@dataclass(frozen=True)
class Sample:
    file: Path  # as the user knows it
    text: str
    expected: tuple[str, ...] = ()
    separator: str = "\t"  # a space stands for any run of spaces and tabs
    quote: str = '"'

    @cached_property
    def rows(self) -> list[Row]:
        """The first rows that are not blank, comments included."""
        rows: list[Row] = []
        text = self.text.replace("\t", " ") if self.separator == " " else self.text
        records = csv.reader(
            io.StringIO(text, newline=None),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            skipinitialspace=True,
        )
        remaining = MOST_ROWS
        try:
            for above, record in enumerate(records):
                cells = [cell.strip() for cell in record]
                while cells and not cells[-1]:
                    cells.pop()
                if cells:
                    is_comment = cells[0].startswith(_COMMENT_MARKS) and cells[0] != "#N/A"
                    rows.append(Row(above, cells, len(record), is_comment))
                    remaining -= not is_comment
                if not remaining:
                    break
        except csv.Error:  # a huge cell ends the sample; the scan reads it, or says what is wrong with it
            pass
        return rows

    @cached_property
    def body(self) -> list[Row]:
        return [row for row in self.rows if not row.is_comment]

    @cached_property
    def known_names(self) -> frozenset[str]:
        return _ROLE_NAMES.union(map(_spelling, self.expected))

    def is_known(self, cell: str) -> bool:
        """Whether a cell names a role, or a column that the model mentions."""
        return _spelling(cell) in self.known_names

    def row_naming(self, *names: str) -> Row | None:
        """The header of a format that has these columns."""
        if names[0] not in self.text[:BLOCK].lower():
            return None
        return next((row for row in self.rows if set(names) <= {cell.lstrip("# ").lower() for cell in row.cells}), None)

    @property
    def decimal_comma(self) -> bool:
        """Whether numbers are written 0,5. Outside a semicolon file, 1,234 is no proof: it may be a thousand."""
        if self.separator == ";" or "," not in self.text:
            return self.separator == ";"
        numbers = re.findall(r'"([-+]?\d+,\d+)"' if self.separator == "," else _DECIMAL_COMMA, self.text)
        return any(not re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}|\d{5,},\d+", number) for number in numbers)

    def unquoted(self) -> "Sample":
        """For a format whose quotes are ordinary text, unless a spreadsheet has saved it with quotes of its own."""
        is_resaved = self.separator != "\t" or re.search(r'(?m)^"|\t"[^"\t]+""', self.text)
        return self if is_resaved else replace(self, quote="")


def take_sample(file: Path, head: bytes, separators: str, expected: tuple[str, ...]) -> Sample:
    """Splits a file's first bytes by whichever of `separators` suits them best."""
    if len(head) >= BLOCK:  # the last line may have been cut
        head = head[: max(head.rfind(b"\n"), head.rfind(b"\r")) + 1 or None]
    try:
        sample = Sample(file, head.decode("utf-8-sig"), expected, separators[0])
    except UnicodeDecodeError as error:
        raise not_text(file, len(error.object[: error.start + 1].splitlines())) from error
    if "\0" in sample.text:
        raise not_text(file, len(head[: head.index(0) + 1].splitlines()))
    if len(separators) == 1 or (sample.separator == "\t" and any(_fit(sample))):
        return sample
    others = [replace(sample, separator=mark) for mark in separators[1:] if mark in sample.text]
    return max([sample, *others], key=_fit)


def not_text(file: Path, line: object) -> PysubaError:
    return PysubaError(f'{file}, line {line}: this is not UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8").')


def _fit(sample: Sample) -> tuple[bool, float]:
    """Whether a separator reveals a header with known names, and the share of rows that it splits alike."""
    rows = sample.body
    widths = Counter(row.width for row in rows if row.width > 1)
    if sample.separator == " ":  # spaces also occur in prose, and after other separators
        widths = Counter(len(row.cells) for row in rows if row.cells[1:] and row.cells[0][-1:] not in (",", ";"))
    elif sample.separator == ",":
        widths -= Counter(row.width for row in rows if row.width == 2 and _ends_in_decimal(",".join(row.cells)))
    usual, count = widths.most_common(1)[0] if widths else (0, 0)
    splits = 2 * widths.total() > len(rows)
    named = any(
        row.cells[1:] and any(map(sample.is_known, row.cells))
        for row in rows[:20]
        if sample.separator != " " or (splits and len(row.cells) == usual and not re.search("[,;]", "".join(row.cells)))
        if splits or all(map(sample.is_known, row.cells)) or row is rows[0]
    )
    return named, count / len(rows) if splits else 0


def _ends_in_decimal(line: str) -> bool:
    return bool(re.search(r"[ ;][-+]?\d+,\d+$", line))


def _spelling(name: str) -> str:
    return "_".join(name.lstrip("#").lower().split())
