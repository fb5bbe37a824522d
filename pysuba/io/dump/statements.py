"""Cuts a dump into statements, as the mysql client would. The rows of an INSERT come in pieces of bounded size."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pysuba.io.dump.faults import excerpt
from pysuba.io.dump.rows import Malformed, Rows, find_rows
from pysuba.io.dump.source import MIB, Source
from pysuba.io.dump.syntax import BACKQUOTED, COMMENT, DOUBLE_QUOTED, LINE_COMMENT, QUOTED, pattern, uncommented

MAX_STATEMENT = 4 * MIB  # of anything but INSERT, which may be any length
MAX_ROW = 24 * MIB  # the most that mysqldump reads, by default
_MIN_WINDOW, _WINDOW = 512, MIB // 2  # small enough to stay in the processor's cache
_MAX_HEADER = MIB // 4

_SANDBOX = rb"/\*M?!999999\\-[^*]*+\*/"  # mariadb-dump's first line, which has no delimiter
_FILLER = pattern(rb"(?:[\s;]{1,100}+|%s){1,500}+|%s|%s" % (LINE_COMMENT, COMMENT, _SANDBOX))
_DELIMITER = pattern(rb"""delimiter[ \t]++[^\s'"`\\(),]{1,16}(?=\s|\Z)""")
_HEADER = pattern(
    rb"""(?:insert|replace)\b(?>%s|%s|%s|into\s++\w++|\w++|[^;'])*?values?(?=\s*+[(/#-]|\s*+\Z)"""
    % (BACKQUOTED, DOUBLE_QUOTED, COMMENT)
)
_CUT_OFF = "the dump ends in the middle of {}, so it is cut off or a quote is not closed. Export or copy it again."


@dataclass(frozen=True)
class Statement:
    """A statement without its comments. For an INSERT, the text before its rows, and some of those."""

    line: int
    text: bytes
    rows: Rows | None = None

    def weight(self) -> int:
        return self.rows.weight if self.rows else len(self.text) + 256


def statements(source: Source) -> Iterator[Statement]:
    delimiter, window = b";", _MIN_WINDOW
    while source.peek(1):
        if filler := _whole(source, _FILLER):
            if filler.startswith(b"/*") and not filler[2:].endswith(b"*/"):
                raise source.fault(_CUT_OFF.format("a comment"))
            source.advance(len(filler))
        elif command := source.match(_DELIMITER, 256):
            delimiter = command.split()[1]
            source.advance(len(command))
        elif header := source.match(_HEADER, _MAX_HEADER):
            source.advance(len(header))
            text, finished = uncommented(header), False
            while not finished:
                rows = _next_rows(source, window, header, delimiter)
                yield Statement(source.line, text, rows)
                source.advance(len(rows.written))
                finished = rows.last
                window = min(max(4 * len(rows.written), _MIN_WINDOW), _WINDOW)
            if source.peek(len(delimiter) - 1) == delimiter[1:]:
                source.advance(len(delimiter) - 1)
        else:
            written = _whole(source, _up_to(delimiter))
            text = uncommented(written + b"\n;")  # a quote or comment that is not closed swallows this ending
            ended = source.peek(len(written) + len(delimiter))[len(written) :] == delimiter
            if not text.endswith(b";") and ended:
                raise source.fault(f'"{excerpt(written)}" has a comment that is not closed before the statement ends.')
            if not ended and text.strip() != b";":
                raise source.fault(_CUT_OFF.format(f'"{excerpt(written)}"'))
            if text := text[:-1].strip():
                yield Statement(source.line, text)
            source.advance(len(written) + len(delimiter) * ended)


@lru_cache
def _up_to(delimiter: bytes) -> re.Pattern[bytes]:
    return pattern(rb"(?:(?!(?-i:%s))(?:%s|%s|.))*+" % (re.escape(delimiter), QUOTED, COMMENT))


def _whole(source: Source, expression: re.Pattern[bytes]) -> bytes:
    """What an expression matches, once the window is wide enough that more text would not change it."""
    margin = 64
    for size in (MIB // 16, MAX_STATEMENT + margin):
        if len(found := source.match(expression, size)) <= size - margin:
            return found
    raise source.fault(f'"{excerpt(found)}" is longer than {MAX_STATEMENT // MIB} MiB, the limit for all but INSERT.')


def _next_rows(source: Source, size: int, header: bytes, delimiter: bytes) -> Rows:
    while True:
        window = source.peek(size)
        final = len(window) < size
        try:
            if rows := find_rows(window, header, delimiter, final=final):
                return rows
        except Malformed as error:
            source.advance(error.position)
            raise source.fault(error) from None
        if final or size >= MAX_ROW:
            source.advance(len(window) - len(window.lstrip()))
            too_long = f"a row is longer than {MAX_ROW // MIB} MiB, the limit, or a quote in it is not closed."
            raise source.fault(_CUT_OFF.format("an INSERT") if final else too_long)
        size = min(4 * size, MAX_ROW)
