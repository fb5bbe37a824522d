"""Sorts a column's cells by how they are written, and takes off the quotes and prefixes."""

import binascii
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pysuba.io.dump.arrays import matches, slices
from pysuba.io.dump.faults import BadCell, excerpt
from pysuba.io.dump.rows import Positions
from pysuba.support.arrays import arrow_array
from pysuba.support.arrow import Array, as_text, binary, contents, flags, strings

Kind = Literal["string", "number", "bytes", "default"]

_STRING, _NUMBER, _WORD = range(3)
_BY_FIRST_BYTE = np.full(256, _WORD, np.uint8)
_BY_FIRST_BYTE[list(b"'\"")] = _STRING
_BY_FIRST_BYTE[list(b"0123456789+-.")] = _NUMBER
_INTRODUCER = r"(?:_(?P<charset>binary|ascii|utf8|utf8mb[34]|latin\d|cp\d+|koi8r|macroman|macce)\s*)"
_HEX, _BITS = "(?P<body>[0-9a-f]*)", "(?P<body>[01]*)"
_SPELLINGS = [
    ("string", rf"""{_INTRODUCER}['"](?P<body>.*)['"]"""),
    ("hex", rf"{_INTRODUCER}?0x(?P<body>[0-9a-f]+)"),
    ("hex", rf"{_INTRODUCER}?x'(?P<body>(?:[0-9a-f]{{2}})*)'"),
    ("bits", rf"{_INTRODUCER}?b'{_BITS}'"),
    ("bits", rf"{_INTRODUCER}?0b(?P<body>[01]+)"),
    ("string", "n'(?P<body>.*)'"),
    ("hex", rf"unhex\('{_HEX}'\)"),
    ("bits", rf"conv\('{_BITS}', ?2, ?10\) ?\+ ?0"),
    ("bits", rf"convert\(b'{_BITS}', ?unsigned\)"),
    ("truth", "(?P<body>true|false)"),
    ("default", "(?P<body>default)"),
]


@dataclass(frozen=True)
class Literals:
    """The cells of a column that are written in one way."""

    kind: Kind
    rows: Positions
    cells: Array
    charset: str | None = None  # from an introducer, as in _latin1'a'


def literals(text: bytes, starts: Positions, ends: Positions) -> Iterator[Literals]:
    """Every cell that is not NULL."""
    data = np.frombuffer(text, np.uint8)
    first = data.take(starts)
    forms = _BY_FIRST_BYTE.take(first)
    zeros = np.flatnonzero(first == ord("0"))
    second = data.take(starts[zeros] + 1)
    forms[zeros[(second == ord("x")) | (second == ord("b"))]] = _WORD

    if len(rows := np.flatnonzero(forms == _STRING)):
        yield Literals("string", rows, slices(text, _some(starts, rows) + 1, _some(ends, rows) - 1))
    if len(rows := np.flatnonzero(forms == _NUMBER)):
        yield Literals("number", rows, slices(text, _some(starts, rows), _some(ends, rows)))
    if len(rows := np.flatnonzero(forms == _WORD)):
        null = ends[rows] - starts[rows] == len("null")
        for offset, letter in enumerate(b"null"):
            null &= data.take(starts[rows] + offset, mode="clip") | 0x20 == letter
        if len(rows := rows[~null]):
            yield from _words(rows, slices(text, starts[rows], ends[rows]))


def _some(positions: Positions, rows: Positions) -> Positions:
    return positions if len(rows) == len(positions) else positions[rows]


def _words(rows: Positions, words: Array) -> Iterator[Literals]:
    for form, expression in _SPELLINGS:
        parts = pc.extract_regex(words, f"(?is)^{expression}$")
        found = flags(parts.is_valid())
        if found.any():
            yield from _unwrap(form, rows[found], parts.drop_null())
            if found.all():
                return
            rows, words = rows[~found], words.filter(parts.is_null())
    raise BadCell(rows[0], f'"{excerpt(words[0].as_py())}" is not a plain value, and expressions are not evaluated.')


def _unwrap(form: str, rows: Positions, parts: Array) -> Iterator[Literals]:
    body = parts.field("body")
    if form == "default":
        yield Literals("default", rows, body)
    elif form == "truth":
        digits = strings(["0", "1"]).take(arrow_array(matches(body, "(?i)true").astype(np.int8)))
        yield Literals("number", rows, digits.view(pa.large_binary()))
    else:
        kind: Kind = "string" if form == "string" else "bytes"
        cells = body if form == "string" else _pack(body, 2 if form == "hex" else 8)
        if parts.type.get_field_index("charset") < 0:
            yield Literals(kind, rows, cells, "utf8" if form == "string" else None)
            return
        charsets = pc.ascii_lower(as_text(parts.field("charset")))
        for charset in charsets.unique():
            chosen = pc.equal(charsets, charset)
            yield Literals(kind, rows[flags(chosen)], cells.filter(chosen), charset.as_py() or None)


def _pack(digits: Array, per_byte: int) -> Array:
    """Hexadecimal or binary digits as bytes, padded on the left to whole bytes."""
    zeros = strings(["0" * count for count in range(per_byte)])
    padding = zeros.take(arrow_array(-np.diff(contents(digits)[1]) % per_byte))
    data, offsets = contents(pc.binary_join_element_wise(padding, as_text(digits), zeros[0]))
    packed = binascii.unhexlify(data) if per_byte == 2 else np.packbits(np.frombuffer(data, np.uint8) & 1)
    return binary(packed, offsets // per_byte)
