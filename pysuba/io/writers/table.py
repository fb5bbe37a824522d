"""Lays rows out as a table for people, to fit a terminal or a log."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from rich.cells import cell_len

from pysuba.engine.base import Row
from pysuba.io.writers.columns import Column

TERMINAL_ROWS = 100
LOG_WIDTH = 120  # In a pipe, text wraps to fit this, unless COLUMNS gives another.
_WIDEST_LOG = 160  # Up to this, a pipe's columns stay side by side even if they do not fit.
_UNBROKEN = 24  # A column is never squeezed to less than this.
_GAP = "   "


def print_table(columns: list[Column], rows: Iterator[Row]) -> None:
    """Prints cells that are text already. A long result in a pipe is data, so each of its rows stays on one line."""
    on_terminal = sys.stdout.isatty()
    first = list(islice(rows, TERMINAL_ROWS + 1))
    is_long = len(first) > TERMINAL_ROWS
    cells = [[column.name, *(row[place] for row in first[:TERMINAL_ROWS])] for place, column in enumerate(columns)]
    widths = [max(map(cell_len, column)) for column in cells]
    is_number = [column.kind in ("integer", "real") for column in columns]
    if is_long and not on_terminal:
        _print_lines(cells, widths, is_number)
        line = _GAP.join(f"%{'' if right else '-'}{width}s" for width, right in zip(widths, is_number, strict=True))
        rows = chain(first[TERMINAL_ROWS:], rows)
        while more := tuple(chain.from_iterable(islice(rows, 2048))):
            sys.stdout.write((line + "\n") * (len(more) // len(columns)) % more)
        return

    is_told = on_terminal or "COLUMNS" in os.environ
    room = shutil.get_terminal_size().columns if is_told else LOG_WIDTH
    least = [_least_width(column, width) for column, width in zip(cells, widths, strict=True)]
    keys = 2 if [column.name for column in columns[:2]] == ["a", "b"] else 1
    for number, band in enumerate(_bands(least, keys, room if is_told else _WIDEST_LOG)):
        sys.stdout.write("\n" * bool(number))
        squeezed = _squeezed([widths[place] for place in band], [least[place] for place in band], room)
        _print_lines([cells[place] for place in band], squeezed, [is_number[place] for place in band])
    if is_long:
        print(f"These are the first {TERMINAL_ROWS} rows. For all, add --format tsv, or pipe the output.")


def _least_width(cells: list[str], width: int) -> int:
    """Text breaks only at spaces, so no id or number is ever cut."""
    return max(min(width, _UNBROKEN), *(cell_len(word) for cell in cells for word in cell.split(" ")))


def _total(widths: list[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _bands(widths: list[int], keys: int, room: int) -> list[list[int]]:
    """Columns that cannot fit side by side go in further tables, each of which repeats the first `keys`."""
    bands = [list(range(keys))]
    for place in range(keys, len(widths)):
        if len(bands[-1]) > keys and _total([widths[other] for other in (*bands[-1], place)]) > room:
            bands.append(list(range(keys)))
        bands[-1].append(place)
    return bands


def _squeezed(widths: list[int], least: list[int], room: int) -> list[int]:
    """Narrows the widest columns until all fit, or none can give more."""
    for most in range(room, 0, -1):
        capped = [max(min(width, most), floor) for width, floor in zip(widths, least, strict=True)]
        if _total(capped) <= room:
            return capped
    return least


def _print_lines(cells: list[list[str]], widths: list[int], is_number: list[bool]) -> None:
    def padded(text: str, width: int, right: bool) -> str:
        padding = " " * (width - cell_len(text))
        return padding + text if right else text + padding

    def wrapped(text: str, width: int) -> list[str]:
        fits = cell_len(text) <= width
        return [text] if fits else textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)

    rule = "─" if (sys.stdout.encoding or "utf").lower().startswith("utf") else "-"
    for number, row in enumerate(zip(*cells, strict=True)):
        for parts in zip_longest(*map(wrapped, row, widths), fillvalue=""):
            print(_GAP.join(map(padded, parts, widths, is_number)).rstrip())
        if not number:
            print(rule * _total(widths))
