"""Where bundled files are, and how to write a file whole or not at all."""

import os
import platform
import re
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from pysuba.errors import PysubaError

MAX_EXPANSION = 500  # of a compressed input. Real ones expand 3 to 50 times, and gzip cannot exceed 1,032
FREE_EXPANSION = 64 << 20  # below this many bytes, a file may expand as much as it likes
_DATABASE = re.compile(rb".{8}DUCK..\0\0|SQLite format 3\0", re.DOTALL)


def bundled(name: str) -> Path:
    """A folder that sits inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def check_destination(path: Path, inputs: Iterable[Path], *, database: bool = False) -> None:
    """Refuses, before any work is done, a file that could not or should not be written. A `database` may be one."""
    if not path.resolve().parent.is_dir():
        raise PysubaError(f"cannot write {path}: there is no folder {path.resolve().parent}. Create it first.")
    for source in inputs:
        if path.exists() and source.exists() and path.samefile(source):
            raise PysubaError(f"writing {path} would overwrite the input {source}. Choose another name.")
    if not database:
        _spare_databases(path)


def checksums(paths: Iterable[Path]) -> dict[str, str]:
    """Each file's SHA-256."""
    import hashlib

    digests = {}
    for path in filter(Path.is_file, paths):
        with path.open("rb") as file:
            digests[str(path)] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


@contextmanager
def scratch(parent: Path | None = None) -> Iterator[Path]:
    """A private folder in `parent` or the temporary folder. Those of processes known to be dead are cleared."""
    parent, prefix = parent or Path(tempfile.gettempdir()), f".pysuba-scratch-{_process_table()}-"
    for folder in parent.glob(f"{prefix}*-*"):
        owner = folder.name.removeprefix(prefix).partition("-")[0]
        if owner.isdigit() and int(owner) != os.getpid():
            import psutil

            if not psutil.pid_exists(int(owner)):
                shutil.rmtree(folder, ignore_errors=True)
    folder = parent / f"{prefix}{os.getpid()}-{os.urandom(6).hex()}"
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(path: Path, *, database: bool = False) -> Iterator[Path]:
    """A draft to write to, which takes the place of `path` only if the block succeeds. A `database` may replace one."""
    final = path.resolve()
    with _draft(path) as draft:
        yield draft
        if not database:
            _spare_databases(path)
        if final.exists():
            shutil.copymode(final, draft)
        draft.replace(final)


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """A draft to write to, which becomes `path` only if the block succeeds and nobody else has made that file."""
    final = path.resolve()
    with _draft(path) as draft:
        yield draft
        try:
            final.touch(exist_ok=False)  # Of several jobs, just one can claim the name.
        except FileExistsError:
            raise PysubaError(f"another job made {path} meanwhile, so nothing was added to it. Try again.") from None
        draft.replace(final)


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    final = path.resolve()
    if final.exists() and not final.is_file():
        raise PysubaError(f"cannot write {path}: it is not an ordinary file. Give the name of a file.")
    try:
        with scratch(final.parent) as folder:
            yield folder / final.name
    except OSError as error:
        raise PysubaError(f"cannot write {path}: {error.strerror or error}. It is left as it was.") from error


def _spare_databases(path: Path) -> None:
    """A database is known by its first bytes, whatever its name. Its write-ahead log is part of it."""
    final = path.resolve()
    for file in (final, final.with_name(re.sub(r"(?<=.)[.-]wal$", "", final.name) or "_")):
        if file.is_file():
            with file.open("rb") as opened:
                if _DATABASE.match(opened.read(16)):
                    raise PysubaError(f"writing {path} would destroy the database {file.name}. Choose another name.")


@cache
def _process_table() -> str:
    """Names this host, boot and container. A process id from any other says nothing of whether its job is alive."""
    marks = [platform.node()]
    with suppress(OSError):  # Only Linux has these.
        marks.append(Path("/proc/sys/kernel/random/boot_id").read_text())
        marks.append(str(Path("/proc/self/ns/pid").readlink()))
    return f"h{zlib.crc32(repr(marks).encode()):08x}"
