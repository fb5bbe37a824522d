"""Complexes written one a line, as lists of their members."""

import re
from collections import Counter
from statistics import mode

from pysuba.io.readers.header import NUMBER, UNIPROT_ACCESSION, Start, find_start, is_accession, shape
from pysuba.io.readers.sample import Row, Sample
from pysuba.io.readers.table import Table
from pysuba.io.readers.text import TextFile, text_columns


def recognises(sample: Sample) -> bool:
    """Rows of many lengths that hold nothing but ids. A table with one row too long must not pass for that."""
    if _is_gmt(sample):
        return True
    lengths = Counter(len(row.cells) for row in sample.body)
    if (
        len(lengths) < 2
        or max(lengths) < 3
        or max(lengths.values()) > (0.9 if len(lengths) > 2 else 0.6) * lengths.total()
    ):
        return False
    start = find_start(sample, None)
    firsts = [row.cells[0] for row in start.rows]
    others = [cell for row in start.rows for cell in row.cells[1:]]
    if start.header or not others or not all(firsts + others) or " " in "".join(others):
        return False
    if _are_named(start):
        return _share_with_digits(others) > 0.5 and not any(map(NUMBER.fullmatch, others))
    if any(map(NUMBER.fullmatch, others)):  # numbers may be gene ids, but not beside other ids or in three columns
        return max(lengths) > 3 and all(map(str.isdigit, firsts + others))
    return abs(_share_with_digits(firsts) - _share_with_digits(others)) < 0.8


def read(file: TextFile) -> Table:
    start = find_start(file.sample, file.options.header or False)
    labels = 2 if _is_gmt(file.sample) else int(_are_named(start))
    sql = file.store(file.lines(start.skip), "io/readers/complexes", separator=file.sample.separator, labels=labels)
    roles = {"id": "id", "complex": "complex"}
    return Table(
        sql, text_columns(*roles), "complexes", roles=roles, notices=start.notices, kind="membership", may_be_gold=True
    )


def may_be_listed_in(rows: list[Row]) -> bool:
    """Whether three columns side by side hold the same sort of id, as complexes of one length do and pairs do not."""
    for first in (0, 1):  # a complex's name may come before its members
        columns = list(zip(*(row.cells[first : first + 3] for row in rows if len(row.cells) >= first + 3), strict=True))
        if not columns or 2 * len(columns[0]) < len(rows) or not any(map(sort_of_id, columns[2])):
            continue
        sorts = {mode(map(sort_of_id, column)) for column in columns}
        varieties = [len(set(column)) for column in columns]
        digits = [_share_with_digits(list(column)) for column in columns]
        is_as_varied = varieties[2] > 0.6 * min(varieties[:2])  # unlike a column of methods or labels
        if len(sorts) == 1 and None not in sorts and is_as_varied and max(digits) - min(digits) < 0.7:
            return True
    return False


def sort_of_id(cell: str) -> str | None:
    """A word for each sort of identifier, and None for what is no identifier."""
    if re.fullmatch(UNIPROT_ACCESSION, cell):
        return "uniprot"
    if NUMBER.fullmatch(cell):
        return "entrez" if re.fullmatch(r"\d{4,7}", cell) else None
    if not re.fullmatch(r"[A-Za-z][\w.-]+", cell):
        return None
    if is_accession(cell):
        return shape(cell)
    return "symbol" if cell.isupper() or re.search(r"\d", cell) else None


def _is_gmt(sample: Sample) -> bool:
    """GSEA's gene sets: a name and a description, and then the members."""
    return ".gmt" in map(str.lower, sample.file.suffixes[-2:])


def _are_named(start: Start) -> bool:
    return any(" " in row.cells[0] for row in start.rows)


def _share_with_digits(cells: list[str]) -> float:
    return sum(bool(re.search(r"\d", cell)) for cell in cells) / len(cells)
