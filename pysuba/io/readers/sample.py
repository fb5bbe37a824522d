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
from pysuba.io.readers.containers import BLOCK
from pysuba.model.roles import ROLES, spelling

MOST_ROWS = 100
ROLE_NAMES = frozenset(ROLES).union(*ROLES.values()) - {"values"}  # which more often heads a group of columns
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
    def lower_text(self) -> str:
        return self.text.lower()

    @cached_property
    def known_names(self) -> frozenset[str]:
        return ROLE_NAMES.union(map(spelling, self.expected))

    def is_known(self, cell: str) -> bool:
        """Whether a cell names a role, or a column that the model mentions."""
        return spelling(cell) in self.known_names

    def row_naming(self, *names: str) -> Row | None:
        """The header of a format that has these columns."""
        if names[0].partition("_")[0] not in self.lower_text:
            return None
        return next((row for row in self.rows if set(names) <= set(map(spelling, row.cells))), None)

    def values(self, header: Row, name: str) -> list[str]:
        """The first values in one of a header's columns."""
        position = list(map(spelling, header.cells)).index(name)
        return [row.cells[position] for row in self.body if row.above > header.above and position < len(row.cells)]

    @property
    def decimal_comma(self) -> bool:
        """Whether numbers are written 0,5. Outside a semicolon file, 1,234 is no proof: it may be a thousand."""
        if self.separator == ";" or not re.search(r",\d", self.text):
            return self.separator == ";"
        numbers = re.findall(r'"([-+]?\d+,\d+)"' if self.separator == "," else _DECIMAL_COMMA, self.text)
        return any(not re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}|\d{5,},\d+", number) for number in numbers)

    @property
    def has_mixed_line_ends(self) -> bool:
        returns, feeds = self.text.count("\r"), self.text.count("\n")
        return bool(returns and feeds) and not returns == feeds == self.text.count("\r\n")

    def unquoted(self) -> "Sample":
        """For a format whose quotes are ordinary text, unless a spreadsheet has saved it with quotes of its own."""
        is_resaved = self.separator != "\t" or re.search(r'(?m)^"(?![^"\t]*":)|\t"[^"\t]+(?<!\\)""', self.text)
        return self if is_resaved else replace(self, quote="")


def take_sample(file: Path, head: bytes, separators: str, expected: tuple[str, ...]) -> Sample:
    """Splits a file's first bytes by whichever of `separators` suits them best."""
    if len(head) >= BLOCK:  # the last line may have been cut
        head = head[: head.rfind(b"\n") + 1 or head.rfind(b"\r") + 1 or None]
    try:
        sample = Sample(file, head.decode("utf-8-sig"), expected, separators[0])
    except UnicodeDecodeError as error:
        raise not_text(file, len(error.object[: error.start + 1].splitlines())) from error
    if "\0" in sample.text:
        line = len(head[: head.index(0) + 1].splitlines())
        raise PysubaError(f"{file}, line {line}: text cannot hold a NUL byte. Remove it, or save the file as UTF-8.")
    if len(separators) == 1:
        return sample
    named, share = _fit(sample)
    if named:
        return sample
    by_tabs = sample.separator == "\t" and share > 0
    rivals = [replace(sample, separator=mark) for mark in separators[1:] if mark in sample.text]
    if by_tabs:  # tabs seldom occur by chance, so they yield only to a header that has none
        return next((rival for rival in rivals if rival.separator != " " and _fit(rival)[0]), sample)
    if sample.body and sample.is_known(
        sample.body[0].cells[0]
    ):  # the header of one column, whose cells may hold spaces
        rivals = [rival for rival in rivals if rival.separator != " " or _fit(rival)[0]]
    return max([sample, *rivals], key=_fit)


def not_text(file: Path, line: object) -> PysubaError:
    return PysubaError(f'{file}, line {line}: this is not UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8").')


def _fit(sample: Sample) -> tuple[bool, float]:
    """Whether a separator reveals a header with known names, and the share of rows that it splits alike."""
    split = [row for row in sample.body if _is_split(row, sample.separator)]
    widths = Counter(len(row.cells) if sample.separator == " " else row.width for row in split)
    usual, count = widths.most_common(1)[0] if widths else (0, 0)
    splits_most = 2 * len(split) > len(sample.body)

    def is_header(row: Row) -> bool:
        known = list(map(sample.is_known, row.cells))
        if len(known) < 2 or not any(known) or "\t" in "".join(row.cells):
            return False
        if sample.separator == " ":  # or any title that mentions a gene would pass
            return splits_most and len(known) == usual and not re.search("[,;]", "".join(row.cells))
        return splits_most or all(known) or row is sample.body[0]

    return any(map(is_header, split[:20])), count / len(sample.body) if splits_most else 0


def _is_split(row: Row, separator: str) -> bool:
    """Spaces also follow other separators, and commas also mark decimals."""
    if separator == " ":
        return len(row.cells) > 1 and not row.cells[0].endswith((",", ";"))
    if separator == "," and row.width == 2:
        return not re.search(r"[ ;][-+]?\d+,\d+$", ",".join(row.cells))
    return row.width > 1
