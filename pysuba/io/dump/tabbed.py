"""Reads the TABLE.txt files of `mysqldump --tab`, as LOAD DATA does with its default options.

Tabs end cells and line feeds end rows, unless a backslash comes first. Nothing is quoted, and `\\N` is NULL. Each
cell is respelled as the literal that an INSERT would hold, so that the rest of the loader converts both alike.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from pysuba.io.dump.faults import excerpt
from pysuba.io.dump.rows import UNESCAPED, Positions, Rows
from pysuba.io.dump.schema import Table
from pysuba.io.dump.source import MIB, Source
from pysuba.io.dump.statements import MAX_ROW, Statement

_WINDOW = MIB // 2


def table_of(path: Path) -> str | None:
    """The table that a file is named after. Ensembl numbers the parts of a long one, and MySQL writes - as @002d."""
    named = re.fullmatch(r"(.+?)(?:\.\d+)?\.txt(?:\.gz)?", path.name, re.IGNORECASE)
    return re.sub("@([0-9a-f]{4})", lambda code: chr(int(code[1], 16)), named[1]) if named else None


def tabbed_rows(source: Source, table: Table, columns: tuple[str, ...]) -> Iterator[Statement]:
    """The file's rows, in pieces of bounded size."""
    if source.peek(_WINDOW).partition(b"\n")[0].strip().lower() == "\t".join(columns).lower().encode():
        raise source.fault(
            f'this names the columns of "{table.name}", but mysqldump --tab writes no header. '
            "Remove the line, or load the file by itself with --format tsv."
        )
    size = _WINDOW
    while window := source.peek(size):
        if rows := _whole_rows(source, window, table, len(columns), final=len(window) < size):
            yield Statement(source.line, b"", rows)
            source.advance(min(len(rows.written), len(window)))
            size = _WINDOW
        elif size >= MAX_ROW:
            raise source.fault(f"a row is longer than {MAX_ROW // MIB} MiB, the limit.")
        else:
            size = min(4 * size, MAX_ROW)


def _whole_rows(source: Source, window: bytes, table: Table, width: int, *, final: bool) -> Rows | None:
    escapes = np.flatnonzero(np.frombuffer(window.replace(b"\\\\", b"\\_"), np.uint8)[:-1] == ord("\\"))
    if final and (not window.endswith(b"\n") or len(window) - 2 in escapes[-1:]):
        window += b"\n"
    data = np.frombuffer(window, np.uint8)
    is_end = (data == ord("\t")) | (data == ord("\n"))
    is_end[escapes + 1] = False
    ends = np.flatnonzero(is_end)
    last_cells = np.flatnonzero(data[ends] == ord("\n"))
    if not len(last_cells):
        return None
    ends = ends[: last_cells[-1] + 1]
    starts = np.concatenate([[0], ends[:-1] + 1])
    widths = np.diff(last_cells, prepend=-1)
    if (widths != width).any():
        row = int((widths != width).argmax())
        source.advance(opening := int(starts[row * width]))
        raise source.fault(
            f'a row of "{table.name}" has {widths[row]} values for {width} columns: {excerpt(window[opening:])}. '
            "If this file is not from mysqldump --tab, rename it, or load it by itself with --format tsv."
        )
    size = int(ends[-1]) + 1
    text, edges = _as_literals(data[:size], starts, ends, escapes[escapes < size])
    firsts, lasts = (part.reshape(-1, width).T.astype(np.int32, order="C") for part in (edges[:-1], edges[1:]))
    return Rows(text, firsts, lasts, window[:size], starts[::width].astype(np.int32), last=final)


def _as_literals(data: Positions, starts: Positions, ends: Positions, escapes: Positions) -> tuple[bytes, Positions]:
    """The cells side by side, each as 'text' or null, and the edges between them."""
    is_null = (ends - starts == 2) & (data[starts] == ord("\\")) & (data.take(starts + 1, mode="clip") == ord("N"))
    unescaped = data.copy()
    unescaped[escapes + 1] = UNESCAPED[data[escapes + 1]]
    unescaped[ends] = ord("'")
    copies = np.ones(len(data), np.intp)
    copies[ends] = 2  # One quote closes this cell, and one opens the next.
    copies[escapes] = 0
    copies[starts[is_null]] = 1
    text = np.concatenate([unescaped[-1:], np.repeat(unescaped, copies)])
    edges = np.concatenate([[0], copies.cumsum()[ends]])
    for offset, letter in enumerate(b"null"):
        text[edges[:-1][is_null] + offset] = letter
    return text.tobytes(), edges
