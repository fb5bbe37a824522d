"""MySQL's character sets and collations."""

import codecs
import unicodedata
from functools import cache

import numpy as np

from pysuba.io.dump.arrays import refuse, refuse_byte
from pysuba.io.dump.faults import Refusal, excerpt
from pysuba.support.arrow import Array, as_text, binary, contents

_UTF8 = {"utf8", "utf8mb3", "utf8mb4", "binary"}  # names and text that are declared binary are read as UTF-8
_CODECS = {
    **{name: name for name in ("ascii", "cp850", "cp852", "cp1250", "cp1251", "cp1257", "latin2", "latin5")},
    "latin1": "cp1252",
    "latin7": "iso8859_13",
    "koi8r": "koi8_r",
    "macroman": "mac_roman",
    "macce": "mac_latin2",
}
_UNDEFINED = "\ufffe"
_DEFAULT_COLLATIONS = {"binary": "binary", "latin1": "latin1_swedish_ci", "latin5": "latin5_turkish_ci"}
_ADVICE = "If the dump is in another character set, start it with a line such as SET NAMES latin1;"


def readable(charset: str) -> str:
    if charset not in _UTF8 and charset not in _CODECS:
        raise Refusal(
            f'the character set "{excerpt(charset)}" is not supported. '
            "Export the dump again with --default-character-set=utf8mb4."
        )
    return charset


def default_collation(charset: str) -> str:
    return _DEFAULT_COLLATIONS.get(charset, f"{charset}_general_ci")


def charset_of(collation: str) -> str:
    return collation.partition("_")[0]


@cache
def _alphabet(charset: str) -> str:
    """The character for each byte. MySQL's latin1 passes through the five bytes that cp1252 leaves out."""
    codec = _CODECS[readable(charset)]
    return "".join(
        bytes([byte]).decode(codec, "ignore") or (chr(byte) if charset == "latin1" else _UNDEFINED)
        for byte in range(256)
    )


def decode(text: bytes, charset: str) -> str:
    """Text in which any byte that is not valid survives as a surrogate."""
    if charset not in _CODECS:
        return text.decode(errors="surrogateescape")
    return codecs.charmap_decode(text, "surrogateescape", _alphabet(charset))[0]


def decode_cells(cells: Array, charset: str) -> Array:
    data, offsets = contents(cells)
    if data.isascii() and not charset.startswith(("ucs2", "utf16", "utf32")):
        return as_text(cells)
    cause = f"is not {charset} text. {_ADVICE}"
    codes = np.frombuffer(data, np.uint8)
    try:
        if charset in _UTF8:
            data.decode()
            begins_midway = (codes.take(offsets[:-1], mode="clip") >> 6 == 0b10) & (offsets[:-1] < offsets[1:])
            refuse(cells, begins_midway, cause)
            return as_text(cells)
        text = codecs.charmap_decode(data, "strict", _alphabet(charset))[0]
    except UnicodeDecodeError as error:
        refuse_byte(cells, error.start, cause)
    growth = np.array([len(letter.encode()) - 1 for letter in _alphabet(charset)])
    wide = np.flatnonzero(codes > 127)
    added = np.concatenate([[0], growth[codes[wide]].cumsum()])
    return as_text(binary(text.encode(), offsets + added[wide.searchsorted(offsets)]))


@cache
def equal_letters(collation: str) -> tuple[str, str]:
    """The accented lower-case Latin letters that a collation takes for others, and those others."""
    if collation == "latin1_swedish_ci":
        return "àáâãçèéêëìíîïðñòóôõùúûüýåäæö", "aaaaceeeeiiiidnoooouuuyy[\\\\]"
    if not (collation.startswith("utf8") and collation.endswith(("_general_ci", "_unicode_ci", "_520_ci", "_ai_ci"))):
        return "", ""
    bases = {letter: unicodedata.normalize("NFD", letter)[0] for letter in map(chr, range(0xE0, 0x180))}
    pairs = {letter: base for letter, base in bases.items() if base.isascii() and letter.islower()}
    if collation.endswith("_general_ci"):
        pairs["ß"] = "s"
    return "".join(pairs), "".join(pairs.values())
