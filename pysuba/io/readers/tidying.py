"""The slow way in, for text that a strict parallel scan cannot read: a tidy copy, with its quotes checked."""

import mmap
import re
from dataclasses import replace
from pathlib import Path

from pysuba.errors import PysubaError
from pysuba.io.readers.scans import Layout

_QUOTE_AS_TEXT = re.compile(r'(?<![^\t\n]) ?"[^"\t\n]+" *[^"\t\n ][^\t\n]*')  # a tab-separated cell: "Big" protein


def tidy(layout: Layout, target: Path, file: Path) -> Layout:
    """Copies a file line for line, with one kind of line end and even spacing. Latin-1 passes every byte through."""
    with layout.path.open(encoding="latin-1") as source, target.open("w", encoding="latin-1", newline="\n") as copy:
        while block := "".join(source.readlines(1 << 22)).removeprefix("\xef\xbb\xbf"):
            if layout.separator == " ":
                block = re.sub(r"(?m)^ |^# .*", "", re.sub(r"[ \t]{2,}|\t", " ", block))
            elif layout.separator == "\t" and layout.quote:
                block = _QUOTE_AS_TEXT.sub(lambda cell: '"' + cell[0].replace('"', '""') + '"', block)
            copy.write(re.sub(r"(?m)(?<! ) ++$", "", block))
    tidied = replace(layout, path=target)
    if layout.quote and target.stat().st_size and (line := _stray_quote(tidied)):
        raise PysubaError(
            f"{file}, line {line}: a quote opens a cell and is not closed at its end, so it would swallow other rows. "
            "Remove it or close it."
        )
    return tidied


def _stray_quote(layout: Layout) -> int | None:
    """The line of the first cell that a quote opens and never closes, or closes only after taking in a row."""
    mark = layout.separator
    inside_a_cell = rf'(?<=[^{mark}\n ])"' + ("" if mark == " " else rf'|(?<=[^{mark}\n] )"')
    closing = rf'" *(?=[{mark}\n]|\Z)'
    harmless = re.compile(rf'(?:[^"]++|{inside_a_cell}|"(?:[^"\n]++|"")*+{closing})*+'.encode())
    several_lines = re.compile(rf'"(?:[^"]++|"")*+{closing}'.encode())
    in_a_row = min(len(layout.names) - 1, 1 if mark == "\t" else len(layout.names))  # prose has commas, but no tabs

    with layout.path.open("rb") as content, mmap.mmap(content.fileno(), 0, access=mmap.ACCESS_READ) as text:
        for _ in range(layout.skip):
            text.readline()
        position = text.tell()
        while (passed := harmless.match(text, position)) and passed.end() < len(text):
            cell = several_lines.match(text, passed.end())
            if cell is None or cell[0].count(mark.encode()) >= in_a_row:
                return text[: passed.end()].count(b"\n") + 1
            position = cell.end()
    return None
