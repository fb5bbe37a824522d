"""Spells Arrow batches as tsv, csv or abc, for files and for stdout alike.

Arrow's kernels are faster than DuckDB's COPY. Arrow's own CSV writer cannot quote just the cells that need it, and
Polars takes longer to import than a proteome takes to write.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pysuba.io.writers.columns import FORMULA
from pysuba.support.arrow import Array, contents, strings

_ROWS_AT_ONCE = 1 << 15
_MOST_THREADS = 8
_NUMBER = r"^[-+]?[0-9]*\.?[0-9]+([eE][-+]?[0-9]+)?$"
_NOTHING, _TAB, _COMMA, _QUOTE, _APOSTROPHE, _POINT_ZERO = strings(["", "\t", ",", '"', "'", ".0"])


class Unwritable(Exception):
    """Why the format cannot hold a cell."""


def lines(names: list[str], batches: Iterable[pa.RecordBatch], format: str, threads: int) -> Iterator[Any]:
    """The text, as buffers of UTF-8 in their order. While some batches are spelled, the next is fetched."""
    threads = min(threads, _MOST_THREADS)
    if format != "abc":
        yield _spelled([strings([name]) for name in names], format)
    waiting: deque[Future[Any]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for batch in batches:
            for start in range(0, len(batch), _ROWS_AT_ONCE):
                columns = batch.slice(start, _ROWS_AT_ONCE).columns
                waiting.append(pool.submit(_spelled, columns[:3] if format == "abc" else columns, format))
            while len(waiting) > (4 * threads if threads > 1 else 0):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _spelled(columns: list[Array], format: str) -> Any:
    cells = [_cells(column, format) for column in columns]
    rows = pc.binary_join_element_wise(*cells, _NOTHING, _COMMA if format == "csv" else _TAB, null_handling="replace")
    _, offsets, text = rows.buffers()
    ends = np.frombuffer(offsets, np.int64, len(rows) + 1)[1:]
    np.frombuffer(text, np.uint8)[ends - 1] = ord("\n")  # Each row ends in a spare separator, which this replaces.
    return text[: ends[-1]]


def _cells(column: Array, format: str) -> Array:
    cells = column.cast(pa.large_string())
    if pa.types.is_floating(column.type):  # Arrow spells 1.0 as 1, which a reader would take for an integer.
        whole = pc.equal(pc.floor(column), column)
        return _changed(cells, whole, _with_point)
    if not (pa.types.is_string(column.type) or pa.types.is_large_string(column.type) or column.type == "string_view"):
        return cells
    if format == "abc":
        if _holds(cells, b"\t\r\n"):
            raise Unwritable("an id holds a tab or a line break, which .abc cannot quote. Use .tsv.")
        return cells
    if format == "csv" and _holds(cells, b"=+-@\t\r"):  # An apostrophe keeps a spreadsheet from running a formula.
        formulas = pc.and_not(
            pc.match_substring_regex(cells, "(?s)" + FORMULA), pc.match_substring_regex(cells, _NUMBER)
        )
        cells = _changed(cells, formulas, lambda text: _joined(_APOSTROPHE, text))
    special = '"\r\n' + ("," if format == "csv" else "\t")
    if _holds(cells, special.encode()) or pc.min(pc.binary_length(cells)).as_py() == 0:
        cells = _changed(cells, pc.match_substring_regex(cells, f"^$|[{special}]"), _quoted)
    return cells


def _holds(cells: Array, characters: bytes) -> bool:
    """A quick look at all cells at once, which spares most columns a regular expression."""
    text, _ = contents(cells)
    return any(character in text for character in characters)


def _changed(cells: Array, chosen: Array, change: Any) -> Array:
    return pc.replace_with_mask(cells, chosen, change(cells.filter(chosen))) if chosen.true_count else cells


def _with_point(numbers: Array) -> Array:
    return pc.if_else(pc.match_substring_regex(numbers, "[en]"), numbers, _joined(numbers, _POINT_ZERO))


def _quoted(cells: Array) -> Array:
    return _joined(_QUOTE, pc.replace_substring(cells, '"', '""'), _QUOTE)


def _joined(*parts: Array) -> Array:
    return pc.binary_join_element_wise(*parts, _NOTHING, null_handling="replace")
