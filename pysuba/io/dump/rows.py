"""Finds the cells of many rows at once, with numpy.

Structure is read from a mask: a copy of the text, of the same length, in which every `'` opens or closes a string.
Quote parity then says which brackets and commas count. Those, with a `v` for each value, must spell `(v,v),(v,v);`.
"""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pysuba.io.dump.faults import Refusal, excerpt
from pysuba.io.dump.syntax import DOUBLE_QUOTED, SINGLE_QUOTED, pattern, uncommented

Positions = NDArray[np.integer]

_PUNCTUATION = b'(),;"#/\\'  # the last four have no place outside strings, and so spoil the outline
_OUTLINE = bytes(byte if byte in _PUNCTUATION else ord("v") for byte in range(256))
_ROW = re.compile(rb"\((?:v(?:,v)*+)?(?:\)(?P<end>[,;])?|,)?")  # a row, or as much of one as is in order
UNESCAPED = np.frombuffer(bytes.maketrans(b"0bnrtZ", b"\0\b\n\r\t\x1a"), np.uint8)
_BLANKED = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_AS_SINGLE_QUOTED = bytes.maketrans(b"\"'", b"'_")
_CALL = rb"(?:unhex|conv|convert)\(b?'\w*+(?:'(?:, ?2, ?10\) ?\+ ?0|, ?unsigned\)|\))|\Z)"  # as Adminer writes bytes
_UNUSUAL = pattern(
    rb"""(?:[^'"_uc;]++|%s)*+(?:(?P<double>(?<!')%s(?!'))|(?P<word>%s|_\w++\s++)|;.*|.|\Z)"""
    % (SINGLE_QUOTED, DOUBLE_QUOTED, _CALL)
)
_UNCERTAIN_TAIL = 64  # a window may end in the middle of a word, which then looks like a mistake


@dataclass(frozen=True)
class Rows:
    """Cell [column, row] is text[starts[column, row] : ends[column, row]], with its quotes but without its escapes."""

    text: bytes
    starts: Positions
    ends: Positions
    written: bytes  # the text as the dump has it, for error messages
    openings: Positions  # where each row begins in `written`
    last: bool  # whether the statement ends here

    def __len__(self) -> int:
        return len(self.openings)

    @property
    def weight(self) -> int:
        """Roughly the bytes of memory that these take."""
        return len(self.text) + 8 * (self.starts.size + len(self)) + 1024

    def lines_before(self, row: int) -> int:
        return self.written.count(b"\n", 0, int(self.openings[row]))


class Malformed(Refusal):
    def __init__(self, window: bytes, position: int) -> None:
        super().__init__(
            f'a row cannot be read at "{excerpt(window[position : position + 61], 40)}". Rows must be lists of '
            "plain values, such as (1,'a'),(2,NULL); without expressions or ON DUPLICATE KEY UPDATE."
        )
        self.position = position


def find_rows(window: bytes, header: bytes = b"", delimiter: bytes = b";", *, final: bool = True) -> Rows | None:
    """The whole rows at the start of a window, or None if it ends within the first. `final` says no more follows.

    Statements that repeat `header` (INSERT INTO t VALUES) are read as one.
    """
    mask, escapes = _mask_escapes(window)
    mask = _join_statements(mask, header, delimiter)
    if b"_" in mask:
        mask = mask.replace(b"_binary '", b"_binary_'")  # so that MySQL 8's usual way with bytes is one word
    try:
        return _read(window, mask, escapes)
    except Malformed:
        mask = _UNUSUAL.sub(_mask_unusual, uncommented(mask))
    try:
        return _read(window, mask, escapes)
    except Malformed as error:
        if final or error.position < len(window) - _UNCERTAIN_TAIL:
            raise
        return None


def _mask_escapes(window: bytes) -> tuple[bytes, Positions]:
    """The text without escaped quotes, and the positions of the backslashes that escape something."""
    if b"\\" not in window:
        return window, np.empty(0, np.int32)
    paired = window.replace(b"\\\\", b"\\_")
    escapes = np.flatnonzero(np.frombuffer(paired, np.uint8)[:-1] == ord("\\")).astype(np.int32)
    return paired.replace(b"\\'", b"\\_").replace(b'\\"', b"\\_"), escapes


def _join_statements(mask: bytes, header: bytes, delimiter: bytes) -> bytes:
    """Turns `;INSERT INTO t VALUES` into a comma. Inside a string that is harmless, as this is only the mask."""
    joinable = header and b"'" not in header and b"*/" not in header
    if joinable and (seam := re.search(rb"%s\s*+%s" % (re.escape(delimiter), re.escape(header)), mask)):
        mask = mask.replace(b")" + seam[0], b")," + seam[0][1:].translate(_BLANKED))
    return mask if delimiter == b";" else mask.replace(delimiter, b";".ljust(len(delimiter)))


def _mask_unusual(found: re.Match[bytes]) -> bytes:
    """Makes a double-quoted string look single-quoted, and `UNHEX('61')` or `_binary 'a'` look like one word."""
    if not (kind := found.lastgroup):
        return found[0]
    plain = found[kind].translate(_AS_SINGLE_QUOTED) if kind == "double" else b"_" * len(found[kind])
    return found[0][: -len(plain)] + plain


def _read(window: bytes, mask: bytes, escapes: Positions) -> Rows | None:
    data = np.frombuffer(mask, np.uint8)
    quote = data == ord("'")
    opened = _parity(quote)
    outside = ~(opened | quote)
    punctuation = np.zeros_like(quote)
    for byte in _PUNCTUATION:
        if byte in mask:
            punctuation |= data == byte
    if b"-" in mask:
        dash = data == ord("-")
        punctuation[:-1] |= dash[:-1] & dash[1:]  # a comment: it spoils the outline, and so gets masked
    punctuation &= outside
    blank = ((data == ord(" ")) | (data - np.uint8(ord("\t")) <= ord("\r") - ord("\t"))) & outside
    value = ~(punctuation | blank)
    marked = punctuation | value
    marked[1:] &= punctuation[1:] | ~value[:-1] | (quote[:-1] & outside[1:])  # only where a value begins
    marks = np.flatnonzero(marked)

    outline = data.take(marks).tobytes().translate(_OUTLINE)
    first = _ROW.match(outline)
    if not first or not first["end"]:
        if (sound := first.end() if first else 0) < len(outline):
            raise Malformed(window, int(marks[sound]))
        return None
    count = _count_repeats(outline, first[0][:-1] + b",")
    grid = marks[: count * len(first[0])].reshape(count, -1)
    size, width = int(grid[-1, -1]) + 1, first[0].count(b"v")

    starts = grid[:, 1 : 2 * width : 2].T.astype(np.int32, order="C")
    ends = grid[:, 2 : 2 * width + 1 : 2].T.astype(np.int32, order="C")
    if (value[: size - 1] & blank[1:size]).any():  # some values end before their comma
        ends = np.flatnonzero(value[: size - 1] & ~value[1:size]).reshape(count, width).T.astype(np.int32) + 1
    doubled = np.flatnonzero(quote[: size - 1] & quote[1:size] & opened[1:size])
    written = window[:size]
    text, dropped = _unescape(written, escapes[escapes < size], doubled)
    if len(dropped):
        starts, ends = (edges - dropped.searchsorted(edges).astype(np.int32) for edges in (starts, ends))
    return Rows(text, starts, ends, written, grid[:, 0].astype(np.int32), last=not written.endswith(b","))


def _parity(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Where an odd number of flags have been set so far: np.logical_xor.accumulate, but 64 flags at a time."""
    words = np.zeros(len(flags) // 64 + 1, "<u8")
    packed = np.packbits(flags, bitorder="little")
    words.view(np.uint8)[: len(packed)] = packed
    for shift in (1, 2, 4, 8, 16, 32):
        words ^= words << shift
    words[1:] ^= -np.bitwise_xor.accumulate(words[:-1] >> 63)
    return np.unpackbits(words.view(np.uint8), count=len(flags), bitorder="little").view(bool)


def _count_repeats(outline: bytes, row: bytes) -> int:
    """How many rows of one shape an outline starts with, up to the end of the statement."""
    statement, end, _ = outline.partition(b";")
    found = np.frombuffer(statement + b"," * len(end), np.uint8)
    count = len(found) // len(row)
    differs = found[: count * len(row)] != np.frombuffer(row * count, np.uint8)
    return int(differs.argmax()) // len(row) if differs.any() else count


def _unescape(written: bytes, escapes: Positions, doubled: Positions) -> tuple[bytes, Positions]:
    """The text with its escapes resolved, and the positions of the bytes that this dropped."""
    if not len(escapes) and not len(doubled):
        return written, escapes
    data = np.frombuffer(written, np.uint8).copy()
    escaped = data[escapes + 1]
    data[escapes + 1] = UNESCAPED[escaped]
    keeps_backslash = (escaped == ord("%")) | (escaped == ord("_"))
    dropped = np.sort(np.concatenate([escapes[~keeps_backslash], doubled], dtype=np.int32))
    kept = np.ones(len(data), bool)
    kept[dropped] = False
    return data[kept].tobytes(), dropped
