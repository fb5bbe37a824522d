"""Tells binary files apart by their first bytes, and unpacks gzip and zip."""

import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, cast
from zipfile import BadZipFile, ZipFile

from pysuba.errors import PysubaError, listing
from pysuba.support.files import FREE_EXPANSION, MAX_EXPANSION

BLOCK = 1 << 16

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "META-INF/manifest.xml"}
_SIGNATURES = {
    "parquet": re.compile(rb"PAR1[\x00-\x08\x15-\x19]"),
    "duckdb": re.compile(rb".{8}DUCK..\0\0", re.DOTALL),
    "xlsx": re.compile(re.escape(_ZIP) + rb"|\xd0\xcf\x11\xe0"),
    "mysql": re.compile(
        rb"""(?:\xef\xbb\xbf)?
        (?: \s | (?!--\ (?:mysql|mariadb|phpmyadmin)\b[\w ]*\ dump) (?:--|\#)[^\n]* | /\*(?!m?!).*?\*/ )*+
        (?: -- | /\*m?! | (?:insert|replace)\s+(?:ignore\s+)?into\s | set\s+(?:names\s|[@\w.]+\s*=) | use\s+\S+;
          | (?:create|drop|alter|lock)\s+(?:or\s+replace\s+|temporary\s+)?(?:tables?|database|schema)\s
          | start\s+transaction | begin\s*; | <\?xml[^>]*>\s*<mysqldump )""",
        re.IGNORECASE | re.DOTALL | re.VERBOSE,
    ),
}


def signature(head: bytes) -> str | None:
    """The format that a file's first bytes announce, if they do."""
    return next((name for name, pattern in _SIGNATURES.items() if pattern.match(head)), None)


def first_block(path: Path) -> tuple[bytes, bool]:
    """The start of a file's content, and whether the file is compressed."""
    with _opened(path) as (content, compressed):
        head = content.read(BLOCK)
        while head.count(b"\n") + head.count(b"\r") < 8 and len(head) < 64 * BLOCK and (more := content.read(BLOCK)):
            head += more
        return head, compressed


def unpack(path: Path, target: Path) -> Path:
    try:
        with target.open("wb") as plain:
            for block in _blocks(path):
                check_expansion(path, plain.tell() + len(block))
                plain.write(block)
    except OSError as error:
        raise PysubaError(f"cannot unpack {path}: {error.strerror}. Point TMPDIR at a disk with room.") from error
    return target


def check_expansion(path: Path, size: int) -> None:
    if size > FREE_EXPANSION and size > MAX_EXPANSION * path.stat().st_size:
        raise PysubaError(
            f"{path} expands to more than {MAX_EXPANSION} times its size, which is the limit. "
            "If it is genuine, unpack it or save it as text, and give that file."
        )


def _blocks(path: Path) -> Iterator[bytes]:
    with _opened(path) as (content, _):
        while block := content.read(16 * BLOCK):
            yield block


@contextmanager
def _opened(path: Path) -> Iterator[tuple[IO[bytes], bool]]:
    if path.exists() and not path.is_file():
        raise PysubaError(f"cannot read {path}: it is not an ordinary file. Give the name of a file.")
    damage: tuple[type[Exception], ...] = (EOFError, BadZipFile, zlib.error, RuntimeError)
    try:
        with ExitStack() as files:
            content: IO[bytes] = files.enter_context(path.open("rb"))
            magic = content.read(4)
            content.seek(0)
            if magic.startswith(_GZIP):
                from isal import igzip, isal_zlib

                damage += (igzip.BadGzipFile, cast(type[Exception], isal_zlib.error))
                yield cast(IO[bytes], files.enter_context(igzip.open(content))), True
            elif magic == _ZIP and not _WORKBOOK_MEMBERS & set((archive := ZipFile(content)).namelist()):
                yield files.enter_context(archive.open(_only_member(archive, path))), True
            else:
                content.seek(0)
                yield content, False
    except damage as error:
        raise PysubaError(f"cannot unpack {path}: {error}. Download it again, or unpack it yourself.") from error
    except OSError as error:
        raise PysubaError(f"cannot read {path}: {error.strerror or error}.") from error


def _only_member(archive: ZipFile, path: Path) -> str:
    names = [name for name in archive.namelist() if not re.search(r"/$|^__MACOSX/|(^|/)\.", name)]
    data = [name for name in names if not re.search(r"(?i)(^|/)(readme|licen[cs]e)[^/]*$", name)]
    if len(data) != 1:
        raise PysubaError(f"{path} holds {len(data)} files ({listing(data)}). Unzip it, and give the one to read.")
    return data[0]
