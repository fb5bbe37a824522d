"""A window that slides over a plain or gzipped file, and knows what line it is on."""

import codecs
import re
from collections.abc import Callable
from io import BufferedReader
from pathlib import Path

import numpy as np
from isal import igzip, isal_zlib

from pysuba.errors import PysubaError
from pysuba.io.dump.faults import fault
from pysuba.support.files import FREE_EXPANSION, MAX_EXPANSION

MIB = 2**20
_DAMAGED: type[Exception] = isal_zlib.error  # type: ignore[assignment]
_XML = re.compile(rb"\s*<\?xml[^>]*>\s*<mysqldump")
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive",
    b"BZh": "compressed with bzip2",
    b"\xfd7zXZ": "compressed with xz",
    b"\x28\xb5\x2f\xfd": "compressed with zstd",
    codecs.BOM_UTF16_LE: "UTF-16 text",
    codecs.BOM_UTF16_BE: "UTF-16 text",
}


class Source:
    def __init__(self, path: Path, file: BufferedReader, report: Callable[[int], None]) -> None:
        """`report` hears how many bytes of the file itself have been read."""
        self.path = path
        self.line = 1
        self._file, self._report = file, report
        self._stream = igzip.IGzipFile(fileobj=file) if file.peek(2).startswith(b"\x1f\x8b") else file
        self._buffer, self._position, self._expanded, self._drained = b"", 0, 0, False
        start = self.peek(8)
        if start.startswith(codecs.BOM_UTF8):
            self.advance(len(codecs.BOM_UTF8))
        for signature, what in _OTHER_FORMATS.items():
            if start.startswith(signature):
                raise self.fault(f"the file is {what}. Give the dump as UTF-8 text, plain or gzipped.")
        if self.match(_XML, 512):
            raise self.fault("the file is from mysqldump --xml, which is not read. Dump the database without --xml.")

    def fault(self, cause: object) -> PysubaError:
        return fault(self.path, self.line, cause)

    def peek(self, size: int) -> bytes:
        """The next bytes, fewer than `size` only at the end of the file."""
        self._fill(size)
        return self._buffer[self._position : self._position + size]

    def match(self, pattern: re.Pattern[bytes], within: int) -> bytes:
        """What a pattern matches in the next `within` bytes, or nothing."""
        self._fill(within)
        found = pattern.match(self._buffer, self._position, self._position + within)
        return found[0] if found else b""

    def advance(self, size: int) -> None:
        self.line += _count_lines(self._buffer, self._position, size)
        self._position += size

    def _fill(self, size: int) -> None:
        held = len(self._buffer) - self._position
        if held >= size or self._drained:
            return
        pieces = [self._buffer[self._position :]]
        while held < size + MIB and not self._drained:
            try:
                pieces.append(self._read())
            except (EOFError, OSError, _DAMAGED) as error:
                line = self.line + sum(piece.count(b"\n") for piece in pieces)
                cause = "is cut off" if isinstance(error, EOFError) else f"cannot be read ({error})"
                raise fault(self.path, line, f"the file {cause} after this line. Copy or download it again.") from None
            held += len(pieces[-1])
        self._buffer, self._position = b"".join(pieces), 0

    def _read(self) -> bytes:
        piece = self._stream.read(MIB // 4)
        self._drained = not piece
        self._expanded += len(piece)
        stored = self._file.tell() if self._file.seekable() else self._expanded
        if self._expanded > max(FREE_EXPANSION, MAX_EXPANSION * stored):
            raise self.fault(
                f"the file expands over {MAX_EXPANSION} times, the limit. If it is sound, gunzip it first."
            )
        self._report(stored)
        return piece


def _count_lines(text: bytes, start: int, size: int) -> int:
    if size < 4096:  # too little to repay a call of numpy
        return text.count(b"\n", start, start + size)
    return int(np.count_nonzero(np.frombuffer(text, np.uint8, size, start) == ord("\n")))
