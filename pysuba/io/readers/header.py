"""Finds where a table starts, and whether its first row is a header, by comparing that row with those below."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, zip_longest
from statistics import median_high

from pysuba.errors import Doubt, PysubaError, listing
from pysuba.io.readers.sample import ROLE_NAMES, Row, Sample
from pysuba.model.roles import spelling

MOST_TITLE_ROWS = 30
NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
UNIPROT_ACCESSION = r"([OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d([A-Z][A-Z\d]{2}\d){1,2})(-\d+)?"
_ID = re.compile(r"[A-Za-z]+\d[\w.-]*|[A-Z]{3,}")
_MISSING = {"", "-", ".", "?", "na", "n/a", "#n/a", "nan", "inf", "-inf", "null", "none", "\\n"}
_HEADER_WORD = re.compile(
    r"(?i)(?<![a-z])(accession|bait|column|entrez|from|gene|id|identifier|interactor|locus|name|node|orf|partner|prey"
    r"|protein|source|symbol|target|to|uniprot)(s|id|name|[ab12])?(?![a-z0-9])"
)
_FAINT = 0.01  # a vote that counts only when there is no other


@dataclass(frozen=True)
class Start:
    """The top of a table."""

    titles: list[Row]
    header: Row | None
    rows: list[Row]
    certain: bool = True
    lower: Row | None = None  # the second row of a header that has two, which `header` joins

    @property
    def skip(self) -> int:
        return self.header.above + 1 if self.header else self.rows[0].above

    @property
    def names(self) -> tuple[str, ...]:
        return self.names_besides(())

    def names_besides(self, taken: Iterable[str]) -> tuple[str, ...]:
        """One for each column. Unnamed columns at the end count only if they hold something."""
        filled = max((len(row.cells) for row in self.rows), default=0)
        if self.header is None:
            usual = max(self.rows[0].width, median_high(row.width for row in self.rows))
            return column_names([""] * min(usual, filled))
        names = self.header.cells
        return column_names(names + [""] * (min(self.header.width, filled) - len(names)), taken)

    @property
    def short_names(self) -> dict[str, str]:
        """Columns under the names that they have in a header's second row, where those tell them apart."""
        cells = self.lower.cells if self.lower else []
        return {cell: name for cell, name in zip(cells, self.names, strict=False) if cell and cells.count(cell) == 1}

    @property
    def notices(self) -> list[str]:
        titles = [f'"{" ".join(row.cells)[:60].strip()}"' for row in self.titles]
        return [f"skipped above the table: {listing(titles, most=3)}"] if titles else []


def column_names(cells: Iterable[str], taken: Iterable[str] = ()) -> tuple[str, ...]:
    """Names that are distinct in any letter case: an empty one becomes column3, and a repeat gains _2."""
    names, seen = [], {name.lower() for name in taken}
    for position, cell in enumerate(cells, 1):
        name = stem = " ".join((cell.lstrip("# ") if position == 1 else cell).split()) or f"column{position}"
        repeats = count(2)
        while name.lower() in seen:
            name = f"{stem}_{next(repeats)}"
        seen.add(name.lower())
        names.append(name)
    return tuple(names)


def find_start(sample: Sample, header: bool | None) -> Start:
    """`header` is what the user said, if anything."""
    rows = sample.body
    if header is not False and (start := _two_row_header(sample)):
        return start
    if header is not False and (named := _header_from_r(rows) or _named_header(sample)):
        return start_under(named, rows)
    if not rows:
        raise PysubaError(f"{sample.file} has no rows. Check that it was saved or downloaded whole.")
    first = next(index for index in range(len(rows)) if not _is_title(sample, rows, index))
    seeming = _is_header(sample, rows[first], rows[first + 1 :])
    if first and seeming is False and header is not False and _is_short_header(sample, rows[first - 1], rows[first:]):
        return start_under(rows[first - 1], rows)
    verdict = seeming if header is None else header
    if verdict:
        return start_under(rows[first], rows)
    if header is None and (commented := _commented_header(sample, rows[first])):
        return start_under(commented, rows)
    # With no header to vouch for where the table starts, only prose is taken for a title.
    first = next((index for index in range(first) if not _is_prose(sample, rows[index])), first)
    return Start(rows[:first], None, rows[first:], certain=verdict is not None)


def certain_start(sample: Sample, header: bool | None) -> Start:
    start = find_start(sample, header)
    if not start.certain:
        raise Doubt(
            f"{sample.file}, line {start.skip + 1}: cannot tell whether this is a header or data: "
            f"{listing(start.rows[0].cells)}. Set header = true or header = false.",
            "header",
            (False, True),
        )
    return start


def start_under(header: Row, rows: list[Row]) -> Start:
    return Start([row for row in rows if row.above < header.above], header, _below(header, rows))


def _below(top: Row, rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.above > top.above]


def _two_row_header(sample: Sample) -> Start | None:
    """Names of groups above those of their columns, where the lower row alone lacks the first name or repeats one."""
    rows = sample.body
    top = next((index for index, row in enumerate(rows[:-2]) if _filled(row) > 1 and row.cells[0][-1:] != ":"), None)
    if top is None or sample.separator == " ":
        return None
    upper, lower, *below = rows[top:]
    if lower.above > upper.above + 1 or not all(row.cells[0] for row in below):
        return None
    names = _joined(upper.cells, lower.cells)
    has_gaps = _filled(upper) < max(len(upper.cells), len(lower.cells))
    if lower.cells[0]:
        fits = has_gaps and len(set(lower.cells)) < len(set(names)) == len(names) and _is_header(sample, lower, below)
    else:
        fits = bool(upper.cells[0]) and (has_gaps or _is_header(sample, lower, below))
    if not (fits and _is_header(sample, upper, below)):
        return None
    return Start(rows[:top], lower._replace(cells=names, width=max(upper.width, lower.width)), below, lower=lower)


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    """A merged cell names its group only above the first column. A role's name stays as it is, to be found."""
    names, group = [], ""
    for above, below in zip_longest(upper, lower, fillvalue=""):
        group = above or group * bool(below)
        names.append(below if spelling(below) in ROLE_NAMES or below == group else f"{group} {below}".strip())
    return names


def _header_from_r(rows: list[Row]) -> Row | None:
    """R numbers its rows in a first column that has no place in the header."""
    numbered = (
        row.cells[0] == str(number) and row.width == rows[0].width + 1 for number, row in enumerate(rows[1:], 1)
    )
    if len(rows) < 3 or not all(numbered) or NUMBER.fullmatch(rows[0].cells[0]):
        return None
    return rows[0]._replace(cells=["", *rows[0].cells], width=rows[0].width + 1)


def _is_short_header(sample: Sample, row: Row, below: list[Row]) -> bool:
    """A header with too few names is still no title, and no data. The rows below it are then refused as too long."""
    return _filled(row) > 1 and not _is_prose(sample, row) and bool(_is_header(sample, row, below))


def _named_header(sample: Sample) -> Row | None:
    """The row with the most known column names, if it spans the table and no data stands above it."""
    top = sample.rows if not sample.body else sample.body[:MOST_TITLE_ROWS]
    for row in sorted(top, key=lambda row: (-sum(map(sample.is_known, row.cells)), -_filled(row))):
        if not any(map(sample.is_known, row.cells)):
            break
        below = _below(row, sample.body)
        usual = median_high([_filled(other) for other in below] or [0])
        spans = _filled(row) >= max(usual - 1, min(usual, 2)) or all(map(sample.is_known, row.cells[1:] or [""]))
        if sample.separator == " " and below:
            spans = len(row.cells) in {len(other.cells) for other in below} or all(map(sample.is_known, row.cells))
        above = (other for other in sample.body if other.above < row.above)
        titled = (not _is_data(sample, other, below) if below else _is_prose(sample, other) for other in above)
        if spans and _is_header(sample, row, below) and all(titled):
            return row
    return None


def _commented_header(sample: Sample, first: Row) -> Row | None:
    """A header written as a comment, such as `#node1 node2`."""
    comment = next((row for row in reversed(sample.rows) if row.is_comment and row.above < first.above), None)
    if comment is None or not comment.cells[0].startswith("#"):
        return None
    if sample.separator == " " and comment.cells[0] == "#":
        comment = comment._replace(cells=comment.cells[1:], width=comment.width - 1)
    known = list(map(sample.is_known, comment.cells))
    if len(comment.cells) < len(first.cells):
        return None
    if all(known) or (sample.separator != " " and any(known)):
        return comment
    is_attached = len(known) > 1 and sample.separator != " " and not comment.cells[0].startswith("# ")
    return comment if is_attached and _is_header(sample, comment, _below(comment, sample.body)) else None


def _is_title(sample: Sample, rows: list[Row], index: int) -> bool:
    row, below = rows[index], rows[index + 1 :]
    if not below or index >= MOST_TITLE_ROWS:
        return False
    usual = median_high(map(_filled, below))
    if sample.separator == " ":
        misfit = _filled(row) != usual
    else:  # pandas leaves the first name empty, so a header may have one gap
        misfit = len(row.cells) < usual or _filled(row) < usual - 1 or row.cells[0].endswith(":")
    set_apart = below[0].above > row.above + 1 and _filled(row) == 1 and _is_prose(sample, row)
    return (misfit or set_apart) and not _is_data(sample, row, below)


def _is_prose(sample: Sample, row: Row) -> bool:
    if sample.separator != " " and sum(bool(_ID.fullmatch(cell)) for cell in row.cells[1:]) > 1:
        return False  # a name in words, and then its proteins
    words = " ".join(row.cells).split() if sample.separator == " " else row.cells[0].split()
    return row.cells[0].endswith(":") or (len(words) > 1 and any(re.fullmatch("[A-Z]?[a-z]{2,}", w) for w in words))


def _filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def _is_data(sample: Sample, row: Row, below: list[Row]) -> bool:
    """Whether a row clearly belongs with those below. Dates and counts do not make a labelled line data."""
    against, favour = _votes(sample, row, below)
    return against >= 1 and favour < 1 and not row.cells[0].endswith(":") and not _is_prose(sample, row)


def _is_header(sample: Sample, row: Row, below: list[Row]) -> bool | None:
    against, favour = _votes(sample, row, below)
    if favour > 2 * against:
        return True
    return False if against > 2 * favour else None


def _votes(sample: Sample, row: Row, below: list[Row]) -> tuple[float, float]:
    """How much speaks against the row being a header, and how much for it."""
    others = [other.cells for other in below if other.cells != row.cells]
    values = {cell for cells in others for cell in cells}
    votes = []
    for position, cell in enumerate(row.cells):
        if cell.lower() not in _MISSING:
            column = {cells[position] for cells in others if position < len(cells)}
            column = {value for value in column if value.lower() not in _MISSING}
            votes.append(_vote(cell, column, recurs=cell in values, known=sample.is_known(cell)))
    return -sum(vote for vote in votes if vote < 0), sum(vote for vote in votes if vote > 0)


def _vote(cell: str, column: set[str], *, recurs: bool, known: bool) -> float:
    """Positive if a cell looks like the name of the column below it, and negative if like one of its values."""
    if NUMBER.fullmatch(cell):
        return -1 if not column or any(map(NUMBER.fullmatch, column)) else 0
    if column and sum(1 for value in column if NUMBER.fullmatch(value)) >= 0.9 * len(column):
        return 5 if known else _FAINT if is_accession(cell) else 2
    stem = _stem(cell)
    if recurs or (stem != cell and any(_stem(value) == stem and abs(len(value) - len(cell)) < 3 for value in column)):
        return -1
    if len(cell) == 1 and any(len(value) == 1 and shape(value) == shape(cell) for value in column):
        return 0 if known else -_FAINT  # A and B are as likely to be proteins as columns
    if known:
        return 2
    if is_accession(cell):
        return -1
    if _HEADER_WORD.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", cell)) and not any(map(_HEADER_WORD.search, column)):
        return 1 if " " not in "".join(column) else _FAINT
    if not column:
        return -_FAINT if cell.isupper() else 0
    if all(map(is_accession, column)):
        return 0 if cell.isupper() and cell.isalnum() else 1
    if re.fullmatch("[A-Za-z][a-z_ ]{2,}[0-9AB]?", cell) and all(value.isupper() for value in column):
        return 1
    alike = cell.isupper() and any(value.isupper() for value in column)
    return -_FAINT if alike or shape(cell) in map(shape, column) else 0


def is_accession(cell: str) -> bool:
    return " " not in cell and sum(map(str.isdigit, cell)) >= 3


def _stem(cell: str) -> str:
    """AT1G01010 gives AT00G00."""
    return re.sub(r"\d+", "00", cell)


def shape(cell: str) -> str:
    """Trp53 gives Aa00."""
    return re.sub("[A-Z]+", "A", re.sub("[a-z]+", "a", _stem(cell)))
